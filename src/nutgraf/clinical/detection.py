"""Whether documents are a run of dated notes. Every summary asks, so the rules load only once a date is seen."""

import re
from collections.abc import Sequence

from nutgraf.document import Document

_OPENING = 500
_SAMPLE = 20_000
# Every date has a digit before one of these. An article that shows none is dismissed at once.
_LIKE_A_DATE = re.compile(
    r"\d(?:[-/._]\d\d?[-/._]\d|\d{7}|(?:st|nd|rd|th)?(?: of)?[ /-]?(?i:jan|feb|mar|apr|may|jun|jul|aug|sep"
    r"|oct|nov|dec)"
    r"|(?:st|nd|rd|th)?,? (?:19|20)\d\d)"
)
_IN_PROSE = re.compile(r"\b(?:[Ii]n|[Ff]rom|[Bb]etween|and|to|until|[Ss]ince|through|^On) (?:[A-Z]\w+ )?\d*$")
# What notes hold and other writing about medicine does not.
_SHORTHAND = (
    r"(?:^|[.\n] *)\W{0,3}(?:hpi|a/p|a&p|pmhx?|dhx?|o/e|imp|allergies|meds|medications|assessment"
    r"|chief complaint)\b\W{0,2}[:\n]"
    r"|\b(?:nkda|pt|b\.i\.d|p\.o|bd|tds|qds|prn|nocte|mrn|dob|nhs no)\b|\bbp:? \d+/\d|\d ?(?:mg|mcg"
    r"|units) (?:od|bid|tid|po|qd|daily|once|twice|nightly|weekly)"
)


def is_run_of_notes(documents: Sequence[Document]) -> bool:
    if any(each.abstract for each in documents[:3]) or not any(map(_opens_with_date, documents[:3])):
        return False
    from nutgraf.clinical.drugs.cues import find_cues
    from nutgraf.clinical.drugs.formulary import Formulary
    from nutgraf.clinical.records.documents import notes_in

    notes = notes_in(documents[:20], _SAMPLE)
    texts = [note.body.lower() for note in notes if note.date]
    if len(texts) < 2 or sum(bool(re.search(r"\bsaid\b|\bet al\b", text)) for text in texts) > len(texts) / 3:
        return False
    marked = sum(bool(re.search(_SHORTHAND, text)) for text in texts)
    formulary = Formulary((), ())
    # A diary names drugs too, but as "my" tablets.
    ordered = sum(
        bool(formulary.find(text) and find_cues(text) and not re.search(r"\bmy\b|\bi (?:took|take|felt|feel)", text))
        and bool(re.search(r"\d ?mg|\b(?:stop|start|continue|held|hold|discontinued|stopped|started)\b", text))
        and not re.search(r"\b(?:patients|participants|trial|users|fda)\b", text)
        for text in texts
    )
    return marked >= max(2, len(texts) / 2) or (ordered >= 2 and marked + ordered > len(texts) / 2)


def _opens_with_date(document: Document) -> bool:
    return bool(
        any(map(_heads_a_line, _LIKE_A_DATE.finditer(document.text, 0, _OPENING)))
        or _LIKE_A_DATE.search(f"{document.title[:80]} {document.source[-40:]}")
        or any(_LIKE_A_DATE.search(str(cell), 0, 24) for cell in document.metadata.get("columns", {}).values())
    )


def _heads_a_line(date: re.Match[str]) -> bool:
    """A header's date follows a label or a few words. One in prose is deep in a sentence."""
    text = date.string
    lead = text[text.rfind("\n", 0, date.start()) + 1 : date.start()]
    return ":" in lead[-24:] or (len(lead.split()) < 11 and not _IN_PROSE.search(lead))
