import json
import re
from pathlib import Path

import pytest

import nutgraf
from nutgraf.clinical.detection import is_run_of_notes
from nutgraf.document import Document
from nutgraf.render import render

PATIENTS = Path(__file__).with_name("patients")
TEN_NOTES = Path(__file__).parents[2] / "examples/ten-notes.txt"
FACTS = {
    "PENICILLIN (anaphylaxis)": "2023-06-05",
    "NKDA": "2023-01-10",
    "Bleeding duodenal ulcer": "2024-01-08",
    "Warfarin STOPPED": "2024-01-08",
    "Metformin discontinued": "2024-05-30",
    "Lisinopril held": "2024-08-19",
    "Started apixaban": "2024-02-12",
    "Started insulin": "2024-05-30",
    "RUL nodule": "2024-08-19",
    "Repeat CT not yet done": "2024-12-03",
    "Creatinine 2.2": "2024-12-03",
}


def test_ten_notes_in_250_words():
    history = nutgraf.history(TEN_NOTES, words=250)
    page = render(history, "text")
    assert len(page.split()) <= 250
    assert "STOPPED epinephrine" not in page
    for fact, date in FACTS.items():
        assert any(fact in line and date in line for line in page.splitlines()), fact
    for entry in history.entries:
        if entry.text.startswith("He takes"):
            assert (entry.status, entry.first_date, entry.last_date) == (
                "conflict",
                "2023-01-10",
                "2024-12-03",
            )
    assert history.left_out and not nutgraf.history(TEN_NOTES, words=history.words_for_all).left_out


@pytest.mark.parametrize(
    ("name", "current", "stopped", "allergen"),
    [
        ("british", "allopurinol losartan metformin", "ramipril trimethoprim simvastatin", "trimethoprim"),
        (
            "discharge",
            "aspirin ticagrelor atorvastatin tamsulosin lisinopril",
            "simvastatin celecoxib",
            "contrast",
        ),
        ("psychiatry", "sertraline quetiapine lurasidone", "lamotrigine lunavex valproate", "lamotrigine"),
        ("rheumatology", "folic_acid methotrexate", "hydroxychloroquine", "sulfasalazine"),
        ("oncology", "brelixa rivaroxaban gabapentin", "enoxaparin folfox dexamethasone", "tape"),
    ],
)
def test_patient(name, current, stopped, allergen, statuses):
    path = PATIENTS / f"{name}.txt"
    history = nutgraf.history(path)
    found = statuses(history)
    for status, drugs in (("current", current), ("stopped", stopped)):
        assert {drug.replace(" ", "_") for drug in found if found[drug] == status} == set(drugs.split())
    assert allergen in history.entries[0].text
    text = path.read_text(encoding="utf-8")
    assert all(each.text == " ".join(text[each.start : each.end].split()) for each in history.entries)
    assert is_run_of_notes([Document(text)])


def test_only_the_patients_own_problems_are_established(digest, statuses):
    note = "Denies asthma. Possible lupus. Mum had epilepsy. Call if migraine.\nPMH: Zarkov fever, gout"
    found = statuses(digest(note, "Gout has resolved."), "problem")
    assert found == {"lupus": "uncertain", "fever zarkov": "active", "gout": "resolved"}


def test_a_follow_up_is_closed_only_by_its_own_result(digest, statuses):
    assert statuses(digest("Repeat CT chest in 3 months.", "CT head normal."), "follow-up") == {"ct": "open"}
    assert not statuses(digest("Repeat CT chest in 3 months.", "CT chest shows no change."), "follow-up")


def test_essentials_are_never_cut():
    history = nutgraf.history(TEN_NOTES, words=1)
    assert {"active", "conflict", "current", "held", "open"} <= {each.status for each in history.entries}
    assert "never cut" in history.warnings[0]


def test_formats_keep_a_note_as_text(digest):
    history = digest("Allergies: <script>x</script> *latex* \x1b[31m")
    assert "<script>" not in render(history, "html")
    assert r"\*latex\*" in render(history, "markdown")
    assert "\x1b" not in render(history, "text")
    assert json.loads(render(history, "json"))["entries"][0]["kind"] == "allergy"


def test_each_line_links_to_its_place():
    history = nutgraf.history(TEN_NOTES)
    page = render(history, "html")
    links = re.findall(r'href="#([^"]+)"', page)
    assert len(set(links)) == len(history.entries)
    assert all(page.count(f'id="{link}"') == 1 for link in links)


def test_two_histories_share_no_id(digest):
    histories = digest("Takes aspirin."), digest("Takes ramipril."), digest("Takes aspirin.", "Well.")
    ids = [each for history in histories for each in re.findall(r' id="([^"]+)"', render(history, "html"))]
    assert len(ids) == len(set(ids)) >= len(histories)


@pytest.mark.parametrize("form", ["string", "file", "list"])
def test_a_summary_of_notes_is_the_digest(form):
    text = TEN_NOTES.read_text()
    texts = text.split("\n\n") if form == "list" else [text]
    documents = [nutgraf.read(TEN_NOTES)] if form == "file" else [*map(Document, texts)]
    assert is_run_of_notes(documents)
    found = nutgraf.summarize(documents, words=100).sentences
    assert sum(len(each.text.split()) for each in found) <= 100
    assert all(each.text == " ".join(documents[each.document].text[each.start : each.end].split()) for each in found)
    assert ("Warfarin STOPPED.", "2024-01-08") in [(each.text, each.date) for each in found]
    assert not [each for each in found if "takes" in each.text or "Continue" in each.text]
    assert len(nutgraf.summarize(documents, sentences=3).sentences) == 3


@pytest.mark.parametrize(
    "text",
    [
        "2024-01-02\nAdded a stop button.\n\n2024-02-03\nStarted the new plan. Fixed a crash.",
        "3 May 2020\nI took my aspirin 75 mg and started the garden.\n\n4 May 2020\nStopped my aspirin.",
        "May 3, 2020\nThe FDA stopped warfarin 5 mg, it said.\n\nMay 9, 2020\nPatients stopped aspirin.",
        "Patients took warfarin 5 mg daily from 3 May 2020. Aspirin was stopped.",
    ],
)
def test_other_dated_writing_is_no_run_of_notes(text):
    assert not is_run_of_notes([Document(text)])


@pytest.mark.parametrize(
    "text",
    [
        "We enrolled 300 adults between 1 March 2019 and 30 June 2020, and followed them for a year.",
        "On 11 March 2020 the WHO declared a pandemic.",
    ],
)
def test_a_date_in_prose_is_dismissed_without_reading_on(text, monkeypatch):
    monkeypatch.delattr("nutgraf.clinical.records.documents.notes_in")
    assert not is_run_of_notes([Document(text)])
