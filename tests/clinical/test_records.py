"""Short records in many styles. The line above each says what a reader must take from it."""

from pathlib import Path

import pytest

RECORDS = Path(__file__).with_name("records.txt").read_text(encoding="utf-8").split("=== ")[1:]


@pytest.mark.parametrize("record", RECORDS, ids=lambda record: record.split()[1])
def test_record(record, digest, statuses):
    key, _, text = record.partition("\n")
    ended, current, reactions = (part.split()[1:] for part in key.split("|"))
    history = digest(text=text, words=None)
    found = statuses(history)
    allergies = " ".join(each.text for each in history.entries if each.kind == "allergy").lower()
    faults = [
        *(f"{drug} is {found.get(drug)}" for drug in ended if found.get(drug, "current") == "current"),
        *(f"{drug} is only {found.get(drug)}" for drug in current if found.get(drug) != "current"),
        *(f"no reaction to {each}" for each in reactions if each not in allergies),
    ]
    assert not faults, faults
    assert history.note_count == len(text.split("\n\n"))
    assert not history.warnings
