import pytest

import nutgraf
from nutgraf.readers.headings import part_named
from nutgraf.readers.plain import from_string, from_text

PAPER = """Tea and sleep in nurses

Abstract

Tea shortened sleep.

1. Introduction
Nurses drink much tea.

2. Materials and Methods

Study population

We followed 90 nurses.

Funding

A tea firm paid.

3. Results

Sleep fell by 20 minutes.

Competing interests: none declared.

References

1. Alpha A. Tea. 2001.

Beta Press

2. Beta B. Sleep. 2002.
"""
PROSE = ["Nurses drink much tea.", "We followed 90 nurses.", "Sleep fell by 20 minutes."]


def test_a_file_keeps_only_its_prose():
    assert from_text(PAPER).text == "\n\n".join(PROSE)


@pytest.mark.parametrize("reader", [from_text, from_string])
def test_the_structure_is_recognised(reader):
    document = reader(PAPER)
    assert (document.title, document.abstract) == ("Tea and sleep in nurses", "Tea shortened sleep.")
    found = [(s.kind, document.text[s.start : s.end]) for s in document.sections if s.end > s.start]
    assert found == list(zip(["introduction", "methods", "results"], PROSE, strict=True))


def test_a_string_is_untouched_and_only_its_prose_is_quoted():
    assert nutgraf.analyze(PAPER).document.text == PAPER
    assert [sentence.text for sentence in nutgraf.summarize(PAPER, ratio=1).sentences] == PROSE


def test_a_structured_abstract_keeps_its_own_headings():
    parts = "Background\n\nWhy {0}.\n\nMethods\n\nHow {0}.\n\nResults\n\nWhat {0}.\n\n"
    document = from_text("Abstract\n\n" + parts.format("in short") + parts.format("at length"))
    assert "short" not in document.text
    assert (document.abstract.count("short"), document.text.count("length")) == (3, 3)


def test_short_lines_of_a_note_are_not_headings():
    note = "ALLERGIC TO PENICILLIN\n\nSeen today for a cough.\n\nNo fever\n\nReview in a week."
    assert from_text(note).text == note


def test_a_letter_has_no_back_matter():
    letter = "Thank you for seeing him.\n\nAdditional information: he lives alone.\n\nFunding\n\nCare is unpaid."
    assert from_text(letter).text == letter


def test_a_paragraph_without_a_final_stop_is_not_a_heading():
    text = "Introduction\n\nFalls are common. We asked why\n\nNobody knew.\n\nMethods\n\nWe counted."
    assert "We asked why" in from_text(text).text


def test_back_matter_alone_is_still_summarized():
    assert nutgraf.summarize("Competing interests: the trust paid for the trial.").sentences


@pytest.mark.parametrize(
    ("heading", "part"),
    [
        ("II. PATIENTS AND METHODS", "methods"),
        ("Results and Discussion", "results"),
        ("5 | Conclusions and future work", "conclusion"),
        ("Case presentation", "case"),
        ("Authors’ contributions", "back"),
        ("Reference standard", None),
        ("Funding of rural hospitals", None),
    ],
)
def test_headings(heading, part):
    assert part_named(heading) == part
