"""Words are tied to the drug or person that they are about, and to no neighbour."""

import pytest

TAKES = "He takes ramipril 5 mg od, apixaban 5 mg bd and sertraline 50 mg od."


@pytest.mark.parametrize("link", ["/", " + ", " and ", " & "])
@pytest.mark.parametrize("words", ["Start Zorvexa 5 mg od (from {}).", "Zorvexa 5 mg od supplants {}.", "Nixed {}."])
def test_doubt_reaches_every_drug_of_a_group(words, link, digest, statuses):
    found = statuses(digest(TAKES, words.format(f"ramipril{link}sertraline")))
    assert {found["ramipril"], found["sertraline"]} <= {"unconfirmed", "stopped"}
    assert found["apixaban"] == "current"


@pytest.mark.parametrize(
    "note",
    [
        "Missed no doses of ramipril.",
        "He skips no doses of ramipril.",
        "Doing well with sertraline and ramipril.",
        "Resume ramipril 5 mg od. Argatroban transitioned to edoxaban 60 mg od.",
        "Ramipril 5 mg od. Bivalirudin converted to edoxaban 60 mg od.",
        "Resume ramipril 5 mg od. Drip switched to edoxaban 60 mg od.",
    ],
)
def test_a_drug_is_not_ended_by_words_about_something_else(note, digest, statuses):
    assert statuses(digest(TAKES, note))["ramipril"] == "current"


@pytest.mark.parametrize("remedy", [" requiring epinephrine", ", treated with cetirizine"])
def test_a_stop_after_a_reaction_is_of_its_cause(remedy, digest, statuses):
    found = statuses(
        digest("Start infliximab 5 mg/kg.", f"Developed hives on infliximab{remedy}. Will not rechallenge.")
    )
    assert [drug for drug in found if found[drug] == "stopped"] == ["infliximab"]


@pytest.mark.parametrize(
    "heading",
    ["Do not take until seen by cardiology:", "HOLD these medicines pending bloods:", "Stop taking before surgery:"],
)
def test_a_heading_with_a_condition_holds_its_list(heading, digest, statuses):
    history = digest(
        TAKES, f"Medications:\n1. Sertraline 50 mg od\n{heading}\n1. Ramipril 5 mg od\n2. Apixaban 5 mg bd"
    )
    assert statuses(history) == {"sertraline": "current", "ramipril": "held", "apixaban": "held"}
    assert not any(each.conflict for each in history.entries)


@pytest.mark.parametrize("note", ["Adrenal adenoma on CT.", "Given adrenaline 1 mg.", "Had Adriamycin in 2010."])
def test_adr_is_a_whole_word(note, digest, statuses):
    assert not statuses(digest(note), "allergy")


@pytest.mark.parametrize(
    ("note", "problems"),
    [
        ("Donor had diabetes.", {}),
        ("Her disease remains active.", {}),
        ("The scan excludes appendicitis.", {"appendicitis": "ruled out"}),
        ("This rules out acute pancreatitis.", {"pancreatitis": "ruled out"}),
        ("Rhabdomyolysis.", {"rhabdomyolysis": "active"}),
        ("HIT confirmed.", {"hit": "active"}),
        ("He hit his head.", {}),
    ],
)
def test_problems_are_the_patients_own(note, problems, digest, statuses):
    assert statuses(digest(note), "problem") == problems


def test_salutations_and_titles_are_not_quoted(digest):
    history = digest(text="2024-03-04 ICU progress note\nDear Dr Evans,\nShe takes ramipril 5 mg od.")
    assert [each.text for each in history.entries] == ["She takes ramipril 5 mg od."]
