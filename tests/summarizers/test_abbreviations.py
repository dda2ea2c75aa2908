import os
import subprocess
import sys

import pytest

import nutgraf
from nutgraf.render import render

TEXT = (
    "Adults on ADF lost more weight than those on a usual diet, and their DMPs changed. "
    "We compared alternate day fasting (ADF) with calorie restriction (CR). "
    "Each differentially methylated position (DMP) was counted."
)


def test_a_summary_spells_out_what_it_uses():
    found = nutgraf.summarize(TEXT, sentences=1, method="lead").abbreviations
    assert {each.short: TEXT[each.start : each.end] for each in found} == {
        "ADF": "alternate day fasting",
        "DMP": "differentially methylated position",
    }


def test_a_quoted_definition_is_not_repeated():
    assert [each.short for each in nutgraf.summarize(TEXT, sentences=2, method="lead").abbreviations] == ["DMP"]


def test_each_document_of_a_set_defines_its_own():
    other = "Pain fell with ADF in most patients. All had anterior decompression and fusion (ADF)."
    summary = nutgraf.summarize([other, TEXT], sentences=1, method="lead")
    assert [(each.text, each.document) for each in summary.abbreviations] == [("anterior decompression and fusion", 0)]


@pytest.mark.parametrize("format", ["json", "markdown", "html"])
def test_the_formats_show_them(format):
    wanted = '"text": "alternate day fasting"' if format == "json" else "ADF: alternate day fasting"
    assert wanted in render(nutgraf.summarize(TEXT, sentences=1, method="lead"), format)


@pytest.mark.skipif(not hasattr(os, "openpty"), reason="needs a pseudo-terminal")
def test_a_terminal_shows_them_and_a_pipe_does_not():
    run = "from nutgraf.cli.app import main; main()"
    command = [sys.executable, "-c", run, "summarize", "-", "--sentences", "1", "--method", "lead"]
    assert "fasting" not in subprocess.run(command, input=TEXT, text=True, capture_output=True, check=True).stdout
    screen, terminal = os.openpty()
    subprocess.run(command, input=TEXT, text=True, stdout=terminal, check=True)
    shown = os.read(screen, 4096)
    os.close(screen)
    os.close(terminal)
    assert b"ADF: alternate day fasting" in shown
