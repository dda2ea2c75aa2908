"""The people whom a clinical note names. A name says nothing of the case, and keywords travel further than notes."""

import re

_OPENING = 1500  # characters, within which a note shows what it is and whose
_NOTE_CUES = (
    "chief complaint", "presenting complaint", "present illness", "medical history", "discharge summary", "hpi:",
    "pmh", "dob:", "dob ", "mrn:", "mrn ", "nhs no", "nhs number", "patient:", "patient name", "who presents",
    "presents today", "in clinic ", "in clinic.", "for referring",
)  # fmt: skip
_TITLES = ("Mr", "Mrs", "Ms", "Miss", "Mx", "Dr")
_TITLE = "|".join(_TITLES)
_PART = r"[A-ZÀ-Þ][^\W\d_]*+(?:['’-][A-ZÀ-Þ][^\W\d_]*+)*+"
_NAME = rf"{_PART}(?:(?:(?<=\b[A-Z])\.)? {_PART}(?!:)){{0,3}}"
_AGE = r"\d{1,3}[ -]?(?:(?:year|yr|month|week|day)s?[ -]old|y[./]?o\b)"
_INTRODUCED = re.compile(
    rf"\b(?:{_TITLE})\.? ({_NAME})"
    rf"|^(?i:(?:patient|pt)(?:'s)?(?: name)?|name|re(?=:.*\d)):[ \t]*+({_PART},? {_NAME})"
    rf"|\b({_NAME})(?: is| was|,) an? (?:[a-z]+ ){{0,3}}{_AGE}",
    re.MULTILINE,
)
_NO_EPONYM = r"(?!(?:['’]s?)? (?i:disease|syndrome|palsy|lymphoma|sarcoma|sign|cyst|fracture|test)\b)"


def named_people(text: str) -> list[int]:
    """Where each word of their names stands. None unless the text is a note, since news is about its names."""
    opening = text[:_OPENING]
    if not any(map(opening.lower().__contains__, _NOTE_CUES)):
        return []
    names: set[str] = set()
    for found in _INTRODUCED.findall(opening):
        words = re.findall(_PART, " ".join(found))
        # In "Ms Smith COPD review" the capitals are no name, and "Ms" in capitals is a disease too.
        names.update(word for word in words if len(word) > 1 and (words[0].isupper() or not word.isupper()))
    names -= set(_TITLES)
    forms = sorted({form for name in names for form in (name, name.title(), name.upper())})
    if not forms:
        return []
    return [found.start() for found in re.finditer(rf"\b(?:{'|'.join([_TITLE, *forms])})\b{_NO_EPONYM}", text)]
