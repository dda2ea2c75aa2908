"""Whether a record is one that the rules can read: in English, and of a patient."""

import re

from nutgraf.clinical.chart import Note
from nutgraf.document import Document
from nutgraf.errors import InputError
from nutgraf.language.pipeline import analyze_document

_FOREIGN = re.compile(
    r"\b(?:und|der|nicht|mit|bei|wurde|avec|les|une|pas|pour|dans|con|para|por|una|del|que|della|che|não"
    r"|het|een|och|nie)\b"
    r"|[^\0-ɏͰ-Ͽ\u2000-\u2bff]{3}|[α-ω]{4}"
)
_OF_A_STUDY = re.compile(r"\b(?:patients|participants|subjects|studies|et al|(?:this|our) study|fig(?:ure|\.) ?\d)\b")
_OF_A_PATIENT = re.compile(r"\b(?:s?he|his|her|pt|the patient|nkda|allergies|hpi|denies|bid|bd|prn)\b")


def is_about_many(notes: list[Note]) -> bool:
    """As a paper or a report is. Notes speak of one person."""
    text = " ".join(note.body[:20_000] for note in notes[:20]).lower()
    return len(_OF_A_STUDY.findall(text)) > 3 + len(_OF_A_PATIENT.findall(text))


def check_english(notes: list[Note], is_understood: bool) -> None:
    """The detector is slow to load, so it is asked only where there is a reason to doubt."""
    texts = [(note.source, note.body[:2000]) for note in notes]
    doubted = [(source, text) for source, text in texts if len(_FOREIGN.findall(text.lower())) > 1]
    if notes and not is_understood:
        doubted.append((notes[0].source, " ".join(text for _, text in texts[:50])))
    for source, text in doubted:
        if (language := analyze_document(Document(text), cites=False).language) != "en":
            raise InputError(
                f"{source} is not in English (it reads as {language!r}), so a stop or an allergy in it "
                "would be missed. Give an English translation."
            )
