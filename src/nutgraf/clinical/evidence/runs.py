"""The facts of every note in order of date, with what is copied forward folded into runs."""

from dataclasses import dataclass

from nutgraf.clinical.chart import Note
from nutgraf.clinical.drugs.formulary import Formulary
from nutgraf.clinical.drugs.names import UNNAMED
from nutgraf.clinical.drugs.orders import ENDINGS
from nutgraf.clinical.evidence.reader import NoteReader
from nutgraf.clinical.prose.facts import Fact
from nutgraf.clinical.prose.statements import statements_of


@dataclass(eq=False)
class Run:
    """A fact that is copied through an unbroken run of notes. It is evidence once, where it begins."""

    fact: Fact
    text: str
    note: Note
    start: int
    end: int
    section: str
    heading: int
    first: int  # the places of its first and last note in the record
    last: int
    last_date: str | None

    @property
    def action(self) -> str:
        return self.fact.action

    @property
    def date(self) -> str | None:
        return self.note.date

    def is_within(self, other: "Run") -> bool:
        return self.note is other.note and other.start <= self.start and self.end <= other.end


def runs_of(notes: list[Note]) -> list[Run]:
    written = [note for note in notes if not note.code]
    placed = dict(zip(written, statements_of(written), strict=True))
    statements = dict.fromkeys(each.statement for note in placed.values() for each in note)
    products = dict.fromkeys(note.code.name for note in notes if note.code and note.code.kind == "medication")
    reader = NoteReader(Formulary(statements, products))
    coded = {note.code.name.lower() for note in notes if note.code}
    runs: list[Run] = []
    latest: dict[tuple[str, ...], Run] = {}
    previous = -1  # the place of the last written note
    for place, note in enumerate(notes):
        facts = reader.coded(note) if note.code else reader.written(note, placed[note])
        for fact, start, section, heading in facts:
            text = " ".join(note.text[start + fact.start : start + fact.end].split())
            # A note that only repeats a coded entry adds nothing to it.
            if not note.code and fact.kind in ("problem", "event", "follow-up") and text.lower().rstrip(".") in coded:
                continue
            key = (
                *fact[:3],
                text.lower().rstrip("."),
                "coded" if note.code else section * (fact.action == "take"),
                fact.value * (fact.subject == UNNAMED),
            )
            run = latest.get(key)
            # A repeat within a note is new if something came between: "held ... restarted ... held".
            is_copy = run and (run.last == previous or (run.last == place and fact.action not in (*ENDINGS, "restart")))
            if run and (is_copy or (note.code and fact.kind != "result")) and bool(run.date) == bool(note.date):
                run.last, run.last_date = place, note.date
            elif text:
                span = start + fact.start, start + fact.end
                latest[key] = Run(fact, text, note, *span, section, heading, place, place, note.date)
                runs.append(latest[key])
        previous = previous if note.code else place
    return runs
