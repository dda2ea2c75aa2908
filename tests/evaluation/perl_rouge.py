"""ROUGE-1.5.5, as the `rouge-metric` package carries it."""

import re
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from rouge_metric import perl_cmd


def perl_su4(pairs):
    """Precision and recall of each (candidate, reference), to five decimals."""
    perl_cmd.create_wordnet_db()
    with TemporaryDirectory() as folder:
        lines = []
        for number, pair in enumerate(pairs):
            paths = [Path(folder, f"{number}.{side}") for side in "cr"]
            for path, text in zip(paths, pair, strict=True):
                path.write_text(text, "utf-8")
            lines.append(f"{paths[0]} {paths[1]}\n")
        Path(folder, "list").write_text("".join(lines))
        options = ["-e", perl_cmd.ROUGE_DATA_HOME, *"-2 4 -u -x -d -r 100 -z SPL".split(), f"{folder}/list"]
        output = subprocess.check_output(["perl", perl_cmd.ROUGE_EXEC, *options], text=True)
    found = re.findall(r"ROUGE-SU4 Eval (\d+)\.\S+ R:(\S+) P:(\S+)", output)
    return [[float(p), float(r)] for _, r, p in sorted(found, key=lambda each: int(each[0]))]
