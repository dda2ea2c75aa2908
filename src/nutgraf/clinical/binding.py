"""Which verb governs which drug, in prose, lists and run-on shorthand."""

import re
from typing import NamedTuple

from nutgraf.clinical.cues import Cue, is_denied
from nutgraf.clinical.drugs import DOSE, SCHEDULE, Drug
from nutgraf.clinical.terms import ANALYTE, CONDITION, SYMPTOM

_MODIFIERS = r"""the|his|her|their|your|my|a|an|all|both|any|of|with|oral|po|iv|im|sc|regular|home|usual
    |current|daily|prn|otc|low|high|dose|doses|dosage|course|further|long-term|topical|inhaled
    |\d[\w./%-]*|mg|mcg|units|day|days|week|weeks|months?|years?|cycles?|him|pt|patient|patient's|back
    |also|now|today|evening|morning|night|nightly|baby|sodium|basal|mealtime|low-dose|high-dose|use
    |treatment|therapy|remaining|other|empiric|empirical|prophylactic|maintenance|short|over-the-counter
    |some|weekly|old|temporarily|permanently|immediately|completely|gradually|slowly|again|only|full
    |for now|loop|tablets?|dual|slow-release"""
_FILLER = rf"(?:[\s:*\]-]|(?:{''.join(_MODIFIERS.split()).replace('fornow', 'for now')})\b)*+"
_BEFORE_OBJECT = re.compile(_FILLER)
_LINK = re.compile(rf"(?:(,)|\b(?:and|or|nor|plus|as well as|along with)\b|[&+/]|^-$){_FILLER}$")
_BRACKETS = re.compile(r"\([^()]*\)")
_CLAUSE_OPENING = re.compile(r".*(?:[,;:(|>→]|\s-|\b(?:and|but|so|then|therefore|which|that|until|before)\b)")
# What may stand between the opening of a clause and its verb without being another subject.
_NO_SUBJECT = frozenset(
    """was were is are has have had been being be will would should can could must may might to now
    since then also already just not never no longer do does did don't doesn't didn't hasn't isn't
    wasn't both all it this these they them he she we i you pt patient the his her gp team us
    advised asked told decided agreed elected chose plan planned needs need please dose doses
    dosage course treatment therapy medication drug tablets later again still remains today thus
    hence therefore status for consider considering due about cardiology trial if so self a""".split()
)
_OTHER_OBJECT = re.compile(
    r" (?:(?!taking|using|following|owing|pending|during|starting|morning|evening|dosing"
    r"|awaiting)[a-z]+ing\b|home\b"
    r"|(?:the|a|an|his|her|all|my) (?!medic|drug|tablet|dose|course|day|week|morning|same|next|follow|prev"
    r"|evening|treat|inj|latter)"
    r"|(?:work|alcohol|summary|letter|meds|physio|therapy|diet|exercise|school|fluids|cpap|oxygen|pt"
    r"|surgery|plan)\b)"
)
_HABIT = re.compile(
    r"\b(?:smok|drink|driv|work|alcohol|vap|physio|exercis|breastfe|surgery|catheter|fluids|oxygen)"
)
_PRONOUN = re.compile(
    r" (?:it|this|that|them|these|both|(?:the|this|that) (?:medic\w+|drug|tablets?"
    r"|latter))\b(?! (?:morning|week|month|year|admission))"
)
_NO_OBJECT = re.compile(
    r"\s*(?:$|[^\w\s]|\d|(?:\w+ly|now|today|yesterday|last|as|at|by|on|in|to|for|from|due|because|after"
    r"|before|and|until"
    r"|pending|since|given|following|dose|a|two|three|altogether|again|when|if|with|during)\b)"
)
_REFERRING = ("stop", "hold", "restart", "finish")
_PLURAL = re.compile(r"\b(?:were|are|both|all|them|these|they|have been)\b")
_PASSIVE = re.compile(r"\b(?:was|were|is|are|been|be) (?:\w+ly |then |also |now )?$")
_ONLY_BEFORE = re.compile(
    r"on|no|avoiding|previously|formerly|except|except for|apart from|needs?|requires?|no more|no further"
    r"|not for|failed|dropped|instead of|in place of|rather than|new|rx|trial|try|give|gave|took"
    r"|tried|received|treated with|c/w|remains?|stay|keep|us(?:e|es|ing)|lower|raised|last dose"
    r"|recommend\w*|was on"
)
_DESCRIPTION = re.compile(
    r"(?: (?!(?:as|due|because|for|with|on|in|at|to|after|before|since|while|when|if|by|from|but|so|until"
    r"|is|was|home|now)\b)"
    r"[a-z'-]+){1,5},? \(?"
)
_TARGET = re.compile(rf"(?:\b(?:to|onto|for|with|by|w/)|>|→){_FILLER}$")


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
            and not re.search(
                r"[,;.:]|\b(?:and|so|but|then|s?he|we|i|pt)\b|\s-", self._gap(following - 1, cue.start)
            )
        )
        if has_object and not is_run_on:
            return Binding(cue, self._list_from(following, cue), True)
        if _ONLY_BEFORE.fullmatch(cue.word) and not (
            is_denied(self._lower, cue) and _PRONOUN.match(self._lower, cue.end)
        ):
            return None
        subjects = self._subjects(cue, following)
        if cue.word == "off" and re.search(r"\bon (?:and|&) $|\bon/$", self._lower[: cue.start]):
            return None
        if subjects is None and following and cue.action in ("stop", "hold") and not self._is_explained(cue):
            return Binding(cue._replace(action="doubt"), [following - 1], False)
        return None if subjects is None else Binding(cue, subjects, False)

    def _is_explained(self, cue: Cue) -> bool:
        """Whether a stop that is bound to no drug is plainly about something else."""
        around = " ".join((*self._lower[: cue.start].split()[-3:], *self._lower[cue.end :].split()[:3]))
        is_discharge = cue.word.startswith(("d/c", "dc", "disc ")) or cue.word in (
            "disc",
            "remove",
            "removed",
            "cancelled",
        )
        return is_discharge or any(each.search(around) for each in (SYMPTOM, _HABIT))

    def _switch(self, cue: Cue, following: int) -> Binding | None:
        """From X to Y, to Y from X, X to Y, Y replaces X."""
        sources: list[int] = []
        targets: list[int] = []
        position = cue.end
        for number in range(following, len(self._drugs)):
            gap = _BRACKETS.sub("", self._lower[position : self._drugs[number].start])
            is_arrow = number == following and not cue.word[0].isalpha() and _BEFORE_OBJECT.fullmatch(gap)
            if re.search(r";|\b(?:due|because|as|since|after)\b", gap) or self._has_verb(
                position, self._drugs[number].start
            ):
                break
            if is_arrow or (_TARGET.search(gap) and not targets):
                targets.append(number)
            elif re.search(rf"\bfrom\b{_FILLER}$", gap) or (
                number == following and _BEFORE_OBJECT.fullmatch(gap)
            ):
                sources.append(number)
            elif (link := _LINK.search(gap)) and not link[1] and (sources or targets):
                (targets if number - 1 in targets else sources).append(number)
            else:
                break
            position = self._drugs[number].end
        if cue.word.startswith("substitut") and sources and " for " in self._lower[cue.end : position]:
            sources, targets = targets, sources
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
                or (cue.is_past and _PASSIVE.search(self._lower, max(cue.start - 24, 0), cue.start))
            )
            and not cue.word.endswith("off")
        ):
            return False
        if _BEFORE_OBJECT.fullmatch(gap):
            return True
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
            and bool(_DESCRIPTION.fullmatch(gap))
            and not _PRONOUN.match(self._lower, cue.end)
        )

    def _list_from(self, first: int, cue: Cue) -> list[int]:
        """The drugs listed after a verb, as far as the next that has a verb of its own."""
        numbers, by_comma = [first], 0
        for number in range(first + 1, len(self._drugs)):
            start, end = self._drugs[number - 1].end, self._drugs[number].start
            gap = _BRACKETS.sub("", self._lower[start:end])
            link = _LINK.search(gap)
            if (
                ";" in gap
                or self._has_verb(start, end)
                or not (link or gap == " ")
                or self._has_own_verb(number)
            ):
                break
            numbers.append(number)
            by_comma = by_comma + 1 if link and link[1] else 0
        # "Stop naproxen, paracetamol 1 g qds instead"
        while cue.action not in ("take", "start", "restart", "past") and len(numbers) > 1:
            tail = self._tail(numbers[-1])
            is_dosed = (DOSE.search(tail) or SCHEDULE.search(tail)) and not DOSE.search(self._tail(first))
            if not re.search(r"\binstead\b(?! of)|\bonly\b|\bas before", tail) and not (
                by_comma > 0 and is_dosed
            ):
                break
            numbers.pop()
            by_comma -= 1
        return numbers

    def _subjects(self, cue: Cue, following: int) -> list[int] | None:
        """The drugs that a verb follows. None if it is about something else, as in "the bleeding stopped"."""
        last = following - 1
        gap = _BRACKETS.sub("", self._lower[self._drugs[last].end if following else 0 : cue.start])
        if not _PRONOUN.match(self._lower, cue.end):
            if _OTHER_OBJECT.match(self._lower, cue.end) or self._names_other(cue.end):
                return None
            if cue.word.startswith(("d/c", "dc")) and re.match(
                r" (?:to|from|with|back)\b", self._lower[cue.end :]
            ):
                return None
            opening = _CLAUSE_OPENING.match(gap)
            words = re.findall(r"[a-z][a-z']*", gap[opening.end() if opening else 0 :])
            others = [word for word in words if word not in _NO_SUBJECT and not word.endswith("ly")]
            if others and (opening or not following) and not self._is_sequel(others):
                return None
            is_other = others and any(each.fullmatch(others[-1]) for each in (SYMPTOM, CONDITION, ANALYTE))
            if is_other and not re.search(r"\b(?:for|to|with|caus\w+|gave|of|\d+)\b", gap):
                return None
        if not following:
            # A drug of another sentence is meant only if the verb has no other object.
            is_bare = _NO_OBJECT.match(self._lower, cue.end) and (
                cue.action in _REFERRING or len(self._lower) < 30
            )
            is_meant = is_bare or cue.action == "switch" or _PRONOUN.match(self._lower, cue.end)
            return [] if is_meant else None
        is_plural = bool(_PLURAL.search(gap) or re.match(r" (?:both|them|these)\b", self._lower[cue.end :]))
        earlier = self._claimed.get(last)
        if earlier and not earlier.is_before and last in earlier.drugs:
            return earlier.drugs
        numbers, is_joined = [last], is_plural
        while numbers[0] > 0 and (is_plural or not re.search(r"[(|:]|\s-", gap)):
            number = numbers[0] - 1
            start, end = self._drugs[number].end, self._drugs[number + 1].start
            link = _LINK.search(_BRACKETS.sub("", self._lower[start:end]))
            if (
                not link
                or self._has_verb(start, end)
                or ";" in self._lower[start:end]
                or (number in self._claimed and not is_plural)
            ):
                break
            is_joined = is_joined or not link[1]
            if not is_joined and (self._is_list or self._tail(number).strip()):
                break
            numbers.insert(0, number)
        return numbers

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
        if not cue or _ONLY_BEFORE.fullmatch(cue.word) or not (cue.is_past or cue.action == "take"):
            return False
        gap = SCHEDULE.sub("", DOSE.sub("", self._lower[drug.end : cue.start]))
        is_adjacent = re.fullmatch(r"[ .]*(?:(?:was|is|has|been|to|be|now|will|should|can|dose) )*", gap)
        return bool(is_adjacent) and (cue.is_past or not self._is_object(cue, number + 1))

    def _has_verb(self, start: int, end: int) -> bool:
        outside = _BRACKETS.sub(lambda found: " " * len(found[0]), self._lower[start:end])
        inside = (cue for cue in self._cues if start <= cue.start < end and outside[cue.start - start] != " ")
        return any(
            cue.word not in ("on", "new", "no") or _BEFORE_OBJECT.fullmatch(self._lower, cue.end, end)
            for cue in inside
        )

    def _gap(self, number: int, end: int) -> str:
        return re.sub(r"\d\.\d|\b\w\.", "", self._lower[self._drugs[number].end : end])

    def _tail(self, number: int) -> str:
        end = self._drugs[number + 1].start if number + 1 < len(self._drugs) else len(self._lower)
        return re.split(r"[,;]", self._lower[self._drugs[number].end : end], maxsplit=1)[0]
