"""The installed wheel reads a PDF outside the checkout, with no network and an empty home folder."""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from reportlab.lib.styles import getSampleStyleSheet
from reportlab.platypus import Paragraph, SimpleDocTemplate

import nutgraf

OFFLINE = """
import sys

def refuse(event, arguments):
    if event.startswith("socket."):
        raise RuntimeError("the network was used")

sys.addaudithook(refuse)
from nutgraf.cli.app import main
main()
"""

wheel, environment = map(Path, sys.argv[1:])
assert wheel.stat().st_size < 30e6, "the wheel is over 30 MB"
article = nutgraf.read(Path(__file__).parents[1] / "examples" / "article.xml")
with TemporaryDirectory() as folder:
    style = getSampleStyleSheet()["BodyText"]
    paragraphs = [Paragraph(text.replace("<", "&lt;"), style) for text in article.text.split("\n\n")]
    SimpleDocTemplate(f"{folder}/article.pdf").build(paragraphs)
    (home := Path(folder, "home")).mkdir()
    for arguments in (["summarize"], ["summarize", "--format", "html"], ["keywords", "--method", "wordnet"]):
        command = [environment / "bin/python", "-c", OFFLINE, *arguments, "article.pdf"]
        output = subprocess.check_output(command, cwd=folder, env={"HOME": str(home)}, text=True)
        assert "cramps" in output, output
    assert not any(home.iterdir()), "something was written to the home folder"
print(f"The wheel works offline, and is {wheel.stat().st_size / 1e6:.1f} MB.")
