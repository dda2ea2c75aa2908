"""The facts of each note of one record. What is copied is read once."""

from collections.abc import Iterator

from nutgraf.clinical.chart import Note
from nutgraf.clinical.drugs.formulary import Drug, Formulary
from nutgraf.clinical.evidence.allergens import with_allergens
from nutgraf.clinical.evidence.context import Context, Found
from nutgraf.clinical.evidence.sentence import facts_in
from nutgraf.clinical.findings.problems import condition_named
from nutgraf.clinical.prose.facts import Fact
from nutgraf.clinical.prose.statements import Placed, Statement
from nutgraf.clinical.prose.terms import ANALYTES


class NoteReader:
    def __init__(self, formulary: Formulary) -> None:
        self._formulary = formulary
        self._read: dict[tuple[Statement, bool], tuple[list[Drug], list[Fact]]] = {}
        self._subjects: dict[tuple[str, str], list[str]] = {}

    def coded(self, note: Note) -> Iterator[Found]:
        assert note.code
        kind, status, name, value = note.code
        if (kind, name) not in self._subjects:
            lower = name.lower()
            drugs = [drug.name for drug in self._formulary.find(lower)] if kind in ("medication", "allergy") else []
            other = (
                "" if kind == "allergy" else condition_named(lower) if kind == "problem" else ANALYTES.get(lower, lower)
            )
            self._subjects[kind, name] = list(dict.fromkeys(drugs)) or [other]
        for subject in self._subjects[kind, name]:
            yield Found(Fact(kind, subject, status, 0, len(note.text), value), 0, "", 0)

    def written(self, note: Note, statements: list[Placed]) -> list[Found]:
        context = Context(note, statements)
        found: list[Found] = []
        named = []
        for statement, *_ in statements:
            key = statement, context.is_after_drug
            if key not in self._read:
                drugs = self._formulary.find(statement.lower)
                self._read[key] = drugs, facts_in(statement, drugs, context.is_after_drug)
            found += context.read(*self._read[key])
            named.append(self._read[key][0])
        return with_allergens(found, statements, named)
