import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

import nutgraf


def split(text, **options):
    return [text[s.start : s.end] for s in nutgraf.sentences(text, **options)]


@pytest.mark.parametrize(
    "marked",
    [
        "Some drugs (e.g. Warfarin) need regular blood tests.| Others do not.",
        "He is a 68 y.o. man on metformin 500 mg p.o. b.i.d. for diabetes.| See Fig. 2 vs. Table 1.",
        "The trial enrolled adults with\nchronic kidney disease at four\nhospitals.| Follow-up lasted\ntwo years.",
        "Most were seen in the emergency unit.1| Of these, few returned.2,3| Only two were admitted.",
        "Seen for a cough.|\nALLERGIC TO PENICILLIN.|\nDO NOT RESUSCITATE.",
        "1) Stop the statin.| 2) Repeat the liver panel.",
        "1. Stop the statin.| 2. Repeat the liver panel.",
        "They lacked vitamin D.| Patients saw Dr. J. A. Smith in St. Louis.",
        "Counts of E. coli rose.| p53 was absent.| The U.S. Army paid.",
        "They joined Group B.| Randomization was by computer.",
        "Bites by An. gambiae fell.| The Next.Step app asked: i. age; ii. weight.",
        "Cells grew for 2 hrs.| Protein was then measured.",
        'She asked, "Is it safe?" and left.| "It is," he said.',
        "no fever.| no cough.| takes 2.5 mg p.o. daily.",
        "the rate was 5 % ( fig . 2 ) .| it fell , e.g. in men .",
        "Aspirin 81 mg daily|\nMetformin 500 mg twice daily|\nLisinopril 10 mg",
        "Take these:|\n- aspirin|\n- insulin",
        "It rained.|The match was off.",
        "患者入院三天。|体温已经正常。|医生建议继续服药。|\n\nরোগী তিন দিন হাসপাতালে ছিলেন।| এখন জ্বর নেই।",
        "Die Studie untersuchte z. B. die Wirkung von Aspirin.| Die Wirkung war gering.",
    ],
)
def test_boundaries(marked):
    assert split(marked.replace("|", "")) == [part.strip() for part in marked.split("|")]


def test_one_long_paragraph_is_split_as_short_ones_are():
    assert split("患者入院三天。" * 2000) == ["患者入院三天。"] * 2000
    assert set(split("Die Studie prüfte z. B. die Wirkung. " * 400)) == {"Die Studie prüfte z. B. die Wirkung."}


def test_numbered_items_have_exact_offsets():
    found = nutgraf.sentences("1) Stop the statin. 2) Repeat the liver panel.")
    assert [(s.start, s.end) for s in found] == [(0, 19), (20, 46)]


PIECES = [
    *"aB1 .\n?()[],;-é患。\r\t\x1a\ufeff\ud800",
    " [3]",
    "Dr. ",
    "unit.2 ",
    "\n\n",
    " the ",
    " (Li, 2009)",
    "Methods",
]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=40).map("".join) | st.text(max_size=60)


@given(TEXTS, st.sampled_from(["en", "de", "zh"]))
def test_no_character_is_lost(text, language):
    pieces = split(text, language=language)
    assert "".join("".join(pieces).split()) == "".join(text.split())
    assert all(piece and piece == piece.strip() for piece in pieces)


def test_damaged_citations_lose_no_character():
    text = (
        "Earlier surveys (Alpha, 2006;Beta, 2007) agreed. Later work (Gamma et al., 2008(Gamma et al., , 2009 did not."
    )
    assert " ".join(split(text)) == text


@given(st.integers(30, 120), st.sampled_from(["\n", "\r\n", "\r"]))
def test_wrapping_changes_no_sentence(article, width, newline):
    wrapped = "\n\n".join(textwrap.fill(p, width, break_on_hyphens=False) for p in article.text.split("\n\n"))
    texts = [[s.text for s in nutgraf.sentences(text)] for text in (article.text, wrapped.replace("\n", newline))]
    assert texts[0] == texts[1]
