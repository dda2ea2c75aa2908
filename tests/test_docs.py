"""The manual's examples run as they are printed."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

from nutgraf.cli.app import main

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.DOTALL | re.MULTILINE)


@pytest.fixture
def in_examples(tmp_path, monkeypatch):
    """The sample files, both here and under examples/."""
    for target in (tmp_path, tmp_path / "examples"):
        shutil.copytree(ROOT / "examples", target, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "python")], ids=lambda page: page.name)
def test_python_examples_run(page, in_examples):
    exec(compile("\n".join(blocks(page, "python")), page.name, "exec"), {"__name__": "example"})


def test_the_readme_shows_real_output(in_examples, capsys):
    shown = [example for block in blocks(PAGES[0], "console") for example in block.split("$ ")[1:]]
    assert shown
    for example in shown:
        command, _, expected = example.partition("\n")
        with pytest.raises(SystemExit, match="0"):
            main(shlex.split(command.removeprefix("uv run nutgraf")))
        assert capsys.readouterr().out.split() == expected.split()


@every_page
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []
