"""Which verb governs which drug, in prose, lists and run-on shorthand."""

import re
from typing import NamedTuple

from nutgraf.clinical.drugs import grammar
from nutgraf.clinical.drugs.certainty import TREATMENT, is_plain
from nutgraf.clinical.drugs.cues import Cue, is_denied
from nutgraf.clinical.drugs.formulary import DOSE, SCHEDULE, Drug
from nutgraf.clinical.prose.terms import ANALYTE, CONDITION, SYMPTOM


class Binding(NamedTuple):
    cue: Cue
    drugs: list[int]  # empty where the verb refers to a drug of an earlier sentence
    is_before: bool  # whether the verb stands before its drugs
    targets: tuple[int, ...] = ()  # what a switch is to


class Binder:
    def __init__(self, lower: str, drugs: list[Drug], cues: list[Cue], is_list: bool) -> None:
        self._lower, self._drugs, self._cues, self._is_list = lower, drugs, cues, is_list
        self._bindings: list[Binding] = []
        self._claimed: dict[int, Binding] = {}

    def bind(self) -> list[Binding]:
        following = 0
        for cue in self._cues:
            while following < len(self._drugs) and self._drugs[following].start < cue.end:
                following += 1
            binding = self._switch(cue, following) if cue.action == "switch" else self._plain(cue, following)
            if binding:
                self._bindings.append(binding)
                self._claimed |= dict.fromkeys((*binding.drugs, *binding.targets), binding)
        return self._bindings

    def _plain(self, cue: Cue, following: int) -> Binding | None:
        has_object = self._is_object(cue, following)
        # "aspirin stopped clopidogrel started"
        is_run_on = (
            has_object
            and following > 0
            and following - 1 not in self._claimed
            and cue.is_past
            and cue.action not in ("past", "off")
            and not self._lower[cue.start : cue.end].endswith((" on", " taking", " off"))
            and not re.search(r"[,;.:]|\b(?:and|so|but|then|s?he|we|i|pt)\b|\s-", self._gap(following - 1, cue.start))
        )
        if has_object and not is_run_on:
            # "Stop her water tablet, Lasix" names it. "Stop telemetry, Lasix 40 mg" may have moved on.
            gap = self._lower[cue.end : self._drugs[following].start]
            is_loose = grammar.DESCRIPTION.fullmatch(gap) and "," in gap and not TREATMENT.search(gap)
            return Binding(cue._replace(action="doubt") if is_loose else cue, self._list_from(following, cue), True)
        is_elliptic = (is_denied(self._lower, cue) and grammar.PRONOUN.match(self._lower, cue.end)) or (
            cue.word == "no more" and re.search(r"\b(?:take|have|give|use) no more(?:\W*$| and\b)", self._lower)
        )
        is_occasion = cue.action == "change" and grammar.OCCASION.search(self._lower, 0, cue.end)
        if is_occasion or (grammar.ONLY_BEFORE.fullmatch(cue.word) and not is_elliptic):
            return None
        subjects = self._subjects(cue, following)
        if cue.word == "off" and re.search(r"\bon (?:and|&) $|\bon/$", self._lower[: cue.start]):
            return None
        if subjects is None and following and cue.action in ("stop", "hold") and not self._is_explained(cue):
            return Binding(cue._replace(action="doubt"), [following - 1], False)
        if subjects and (echo := grammar.ECHO.search(self._lower, cue.end)) and self._opens_at(following, echo.end()):
            subjects = [*subjects, *self._list_from(following, cue)]
        return None if subjects is None else Binding(cue, subjects, False)

    def _opens_at(self, number: int, place: int) -> bool:
        return number < len(self._drugs) and self._drugs[number].start == place

    def _is_explained(self, cue: Cue) -> bool:
        """Whether a stop that is bound to no drug is plainly about something else."""
        around = " ".join((*self._lower[: cue.start].split()[-3:], *self._lower[cue.end :].split()[:3]))
        is_discharge = cue.word.startswith(("d/c", "dc", "disc ")) or cue.word in (
            "disc",
            "remove",
            "removed",
            "cancelled",
        )
        return is_discharge or any(each.search(around) for each in (SYMPTOM, grammar.HABIT))

    def _switch(self, cue: Cue, following: int) -> Binding | None:
        """From X to Y, to Y from X, X to Y, Y replaces X."""
        if not cue.word[0].isalpha() and not following and cue.start:  # "QTc 500 -> stop it" gives a reason
            return None
        sources: list[int] = []
        targets: list[int] = []
        position = cue.end
        for number in range(following, len(self._drugs)):
            gap = grammar.BRACKETS.sub("", self._lower[position : self._drugs[number].start])
            is_arrow = number == following and not cue.word[0].isalpha() and grammar.BEFORE_OBJECT.fullmatch(gap)
            if re.search(r";|\b(?:due|because|as|since|after)\b", gap) or self._has_verb(
                position, self._drugs[number].start
            ):
                break
            if is_arrow or (grammar.TARGET.search(gap) and not targets):
                targets.append(number)
            elif re.search(rf"\bfrom\b{grammar.FILLER}$", gap) or (
                number == following and grammar.BEFORE_OBJECT.fullmatch(gap)
            ):
                sources.append(number)
            elif (link := grammar.LINK.search(gap)) and not link[1] and (sources or targets):
                (targets if number - 1 in targets else sources).append(number)
            else:
                break
            position = self._drugs[number].end
        if cue.word.startswith("substitut") and sources and " for " in self._lower[cue.end : position]:
            sources, targets = targets, sources
        elif cue.word.startswith("substitut") and sources and not targets:
            return Binding(cue._replace(action="start"), sources, True)
        elif cue.word in ("replaces", "replacing", "replace", "replaced") and sources and not targets:
            return Binding(cue._replace(action="stop"), sources, True)
        elif (
            cue.word.startswith("substitut")
            and targets
            and not sources
            and " for " in self._lower[cue.end - 1 : position]
        ):
            return Binding(cue._replace(action="stop"), targets, True)
        if sources:
            return Binding(cue, sources, True, tuple(targets))
        subjects = self._subjects(cue, following)
        if grammar.LOOSE_SWITCH.match(self._lower, cue.start):
            if not targets:
                return None
            subjects = [number for number in subjects or () if number not in self._claimed]
            if not subjects and following:
                earlier = self._claimed.get(following - 1)
                if not (earlier and earlier.cue.word.startswith(("continu", "remain"))):
                    self._bindings.append(Binding(cue._replace(action="doubt"), [following - 1], False))
                return Binding(cue._replace(action="start"), targets, True)
        if not targets and (subjects is None or not cue.word[0].isalpha()):
            return None
        return Binding(cue, subjects or [], False, tuple(targets))

    def _is_object(self, cue: Cue, number: int) -> bool:
        if number == len(self._drugs):
            return False
        drug = self._drugs[number]
        gap = self._lower[cue.end : drug.start]
        if cue.word == "no" and not re.match(
            r"\s*(?:$|[.,;]|for|until|since|now|due|or\b|and\b)", self._lower[drug.end :]
        ):
            return False
        if (
            cue.action in ("stop", "hold", "change")
            and (
                re.search(r"\bwith\b|\s-\s", gap)
                or (cue.is_past and grammar.PASSIVE.search(self._lower, max(cue.start - 24, 0), cue.start))
            )
            and not cue.word.endswith(("off", "from"))
        ):
            return False
        if cue.word == "ended" and gap.startswith(" with"):
            return False
        if cue.action == "restart" and grammar.MODIFIED.match(self._lower, drug.end):  # "Back to the warfarin clinic"
            return False
        if grammar.BEFORE_OBJECT.fullmatch(gap):
            return True
        is_heading = not number and not self._lower[: cue.start].strip().removeprefix("to").removeprefix("please")
        if is_heading and grammar.HEADING.fullmatch(gap) and not self._has_own_verb(number):
            return True
        if re.match(r" \w+ing\b", gap) and grammar.HABIT.search(gap) and not gap.endswith(" and "):
            return False
        # "Stop her sleeping tablet zopiclone", "stop smoking and aspirin"
        is_plain = (
            cue.action in ("stop", "hold")
            and not self._has_verb(cue.end, drug.start)
            and not self._has_own_verb(number)
        )
        is_active = not cue.is_past or number == 0
        return (
            is_plain
            and is_active
            and bool(grammar.DESCRIPTION.fullmatch(gap))
            and not grammar.PRONOUN.match(self._lower, cue.end)
        )

    def _list_from(self, first: int, cue: Cue) -> list[int]:
        """The drugs listed after a verb, as far as the next that has a verb of its own."""
        numbers, by_comma = [first], 0
        for number in range(first + 1, len(self._drugs)):
            start, end = self._drugs[number - 1].end, self._drugs[number].start
            gap = grammar.BRACKETS.sub("", self._lower[start:end])
            link = grammar.LINK.search(gap)
            if ";" in gap or self._has_verb(start, end) or not (link or gap == " ") or self._has_own_verb(number):
                break
            if cue.action in ("stop", "hold") and grammar.OWN_CLAUSE.match(self._lower, self._drugs[number].end):
                break
            numbers.append(number)
            by_comma = by_comma + 1 if link and link[1] else 0
        # "Stop naproxen, paracetamol 1 g qds instead"
        while cue.action not in ("take", "start", "restart", "past") and len(numbers) > 1:
            tail = self._tail(numbers[-1])
            is_dosed = (DOSE.search(tail) or SCHEDULE.search(tail)) and not DOSE.search(self._tail(first))
            is_for = cue.action == "off" and tail.startswith(" for ")  # "Avoid NSAIDs, paracetamol for pain"
            is_apart = by_comma > 0 and (is_dosed or is_for or not grammar.NO_OBJECT.match(tail))
            if not re.search(r"\binstead\b(?! of)|\bonly\b|\bas before", tail) and not is_apart:
                break
            numbers.pop()
            by_comma -= 1
        return numbers

    def _subjects(self, cue: Cue, following: int) -> list[int] | None:
        """The drugs that a verb follows. None if it is about something else, as in "the bleeding stopped"."""
        last = following - 1
        while last > 0 and self._is_setting(last):
            last -= 1
        gap = grammar.BRACKETS.sub("", self._lower[self._drugs[following - 1].end if following else 0 : cue.start])
        if not grammar.PRONOUN.match(self._lower, cue.end):
            if grammar.OTHER_OBJECT.match(self._lower, cue.end) or self._names_other(cue.end):
                return None
            if cue.word.startswith(("d/c", "dc")) and re.match(r" (?:to|from|with|back)\b", self._lower[cue.end :]):
                return None
            opening = grammar.CLAUSE_OPENING.match(gap)
            words = re.findall(r"[a-z][a-z']*", gap[opening.end() if opening else 0 :])
            others = [word for word in words if word not in grammar.NO_SUBJECT and not word.endswith("ly")]
            # "Aspirin and the patches were both stopped"
            is_among = following and opening and opening[0] in (" and", ", and") and grammar.PLURAL.search(gap)
            # Such a small word is about a drug only right beside it, and not in "it wears off".
            is_weak = (
                cue.word == "off" and not self._is_list and not re.search(r"\b(?:wean|left)", gap) and not is_plain(gap)
            )
            is_apart = opening or not following or is_weak or re.match(r" (?:the|his|her) ", gap)
            if others and is_apart and not is_among and not self._is_sequel(others):
                return None
            is_other = others and any(each.fullmatch(others[-1]) for each in (SYMPTOM, CONDITION, ANALYTE))
            if is_other and not re.search(r"\b(?:for|to|with|caus\w+|gave|of|\d+)\b", gap):
                return None
        if not following:
            # A drug of another sentence is meant only if the verb has no other object.
            is_bare = grammar.NO_OBJECT.match(self._lower, cue.end) and (
                cue.action in grammar.REFERRING or len(self._lower) < 30
            )
            is_meant = is_bare or cue.action == "switch" or grammar.PRONOUN.match(self._lower, cue.end)
            is_habit = grammar.HABIT.search(gap) and cue.is_past and not grammar.PRONOUN.match(self._lower, cue.end)
            return [] if is_meant and not is_habit else None
        is_plural = bool(grammar.PLURAL.search(gap) or re.match(r" (?:both|them|these)\b", self._lower[cue.end :]))
        earlier = self._claimed.get(last)
        if earlier and not earlier.is_before and last in earlier.drugs:
            return earlier.drugs
        numbers, is_joined = [last], is_plural
        while numbers[0] > 0 and (is_plural or not re.search(r"[(|:]|\s-", gap)):
            number = numbers[0] - 1
            start, end = self._drugs[number].end, self._drugs[number + 1].start
            link = grammar.LINK.search(grammar.BRACKETS.sub("", self._lower[start:end]))
            if (
                not link
                or self._has_verb(start, end)
                or ";" in self._lower[start:end]
                or (number in self._claimed and not is_plural)
            ):
                break
            # "Pain is eased by gabapentin and codeine was stopped"
            is_taken = grammar.PREPOSITION.search(self._lower, 0, self._drugs[number].start)
            has_clause = grammar.OWN_CLAUSE.match(self._lower, start)
            if (is_taken or has_clause) and not is_plural and self._has_own_verb(last):
                break
            order = self._claimed.get(number)  # "Continue A, B and C were stopped"
            is_first = order and order.drugs[:1] == [number] and order.cue.word.startswith(("continu", "remain"))
            if is_first and "," in self._lower[start:end]:
                break
            is_joined = is_joined or not link[1]
            if not is_joined and (self._is_list or self._tail(number).strip()):
                break
            numbers.insert(0, number)
        return numbers

    def _is_setting(self, number: int) -> bool:
        """As warfarin is in "aspirin alongside warfarin, so stop it", and not in "A begun, with warfarin ceased"."""
        start, end = self._drugs[number - 1].end, self._drugs[number].start
        is_own_clause = self._has_own_verb(number) and ("," in self._lower[start:end] or number - 1 in self._claimed)
        return bool(grammar.SETTING.search(self._lower, start, end)) and not is_own_clause

    @staticmethod
    def _is_sequel(words: list[str]) -> bool:
        """ "Not tolerated hence stopped", "held by renal": no word of these is a thing that could stop."""
        return all(word.endswith("ed") or word in ("effective", "ineffective", "helping") for word in words)

    def _names_other(self, position: int) -> bool:
        return (
            any(each.match(self._lower, position + 1) for each in (SYMPTOM, CONDITION))
            and self._lower[position] == " "
            and not self._drugs
        )

    def _has_own_verb(self, number: int) -> bool:
        """Whether a participle follows at once, as in "continue aspirin, warfarin stopped"."""
        drug = self._drugs[number]
        cue = next((each for each in self._cues if each.start >= drug.end), None)
        if not cue or grammar.ONLY_BEFORE.fullmatch(cue.word) or not (cue.is_past or cue.action == "take"):
            return False
        gap = SCHEDULE.sub("", DOSE.sub("", self._lower[drug.end : cue.start]))
        is_adjacent = re.fullmatch(r"[ .]*(?:(?:was|is|has|been|to|be|now|will|should|can|dose) )*", gap)
        return bool(is_adjacent) and (cue.is_past or not self._is_object(cue, number + 1))

    def _has_verb(self, start: int, end: int) -> bool:
        outside = grammar.BRACKETS.sub(lambda found: " " * len(found[0]), self._lower[start:end])
        inside = (cue for cue in self._cues if start <= cue.start < end and outside[cue.start - start] != " ")
        return any(
            cue.word not in ("on", "new", "no") or grammar.BEFORE_OBJECT.fullmatch(self._lower, cue.end, end)
            for cue in inside
        )

    def _gap(self, number: int, end: int) -> str:
        return re.sub(r"\d\.\d|\b\w\.", "", self._lower[self._drugs[number].end : end])

    def _tail(self, number: int) -> str:
        end = self._drugs[number + 1].start if number + 1 < len(self._drugs) else len(self._lower)
        return re.split(r"[,;]", self._lower[self._drugs[number].end : end], maxsplit=1)[0]
