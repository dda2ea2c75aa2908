"""Where drugs are named. One that is on no list is learned from its dose, its verb or its section."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rapidfuzz.distance import OSA
from rapidfuzz.process import extractOne

from nutgraf.clinical.drugs.names import ALL, CLASS_NAMES, CLASSES, NAMES, STEMS
from nutgraf.clinical.prose.statements import Statement
from nutgraf.clinical.prose.terms import ANALYTE, CONDITION, SYMPTOM
from nutgraf.language.idf import shipped_idf
from nutgraf.language.pipeline import tokenize
from nutgraf.language.stopwords import ENGLISH

DOSE = re.compile(
    r"(?<![\w.])(\d[\d.,]*) ?(?:mg|mcg|[µμu]g|micrograms?|milligrams?|g|grams?|units?|iu|u|ml|meq|puffs?"
    r"|tablets?|tabs?)\b"
    r"(?! ?/ ?(?:d?l|mmol|g|min)\b)"
)
SCHEDULE = re.compile(
    r"\b(?:od|bd|tds|qds|qd|bid|tid|qid|prn|nocte|mane|qhs|qam|qpm|hs|sos|q\d+(?:[hdw]|wk|mo)?"
    r"|[012]-[012]-[012]|\d\d?-0-\d\d?|[btq]\.i\.d|o\.d|b\.d|p\.o|po"
    r"|daily|nightly"
    r"|weekly|monthly|(?:once|twice|times) (?:a|per) \w+|every \w+"
    r"|each (?:morning|evening|night|day)|as needed|at (?:night|bedtime))\b"
)
DRUG_SECTIONS = frozenset(("medications", "earlier medications", "started", "restarted", "held", "stopped"))
_WORD = re.compile(r"(?:5-)?[^\W\d_][^\W_]*(?:-[^\W_]+)*")
_CEPHALOSPORIN = re.compile(r"cef[a-z]{4,}")
_GLUED_DOSE = re.compile(r"\d+(?:mg|mcg|g)$")
_PHRASE = re.compile(
    rf"\b(?:({'|'.join(re.escape(name) for name in NAMES if ' ' in name)})s?"
    r"|(?:all|any) (?:of )?(?:his |her |the )?(?:oral |regular |home |current |held )?(?:medications?|medicines"
    r"|meds|tablets|pills)"
    r"(?! (?:for|that|which|containing|to|with|today|this|yet|over|from)\b))\b"
)
_NAME = r"([a-z][a-z-]{3,})"
FORMS = """tablet tablets tab tabs capsule capsules oral injection injectable solution suspension
    cream ointment gel patch patches drops spray sodium potassium calcium hydrochloride hcl sulfate
    sulphate succinate tartrate acetate fumarate maleate citrate mononitrate acid extended release
    modified xl xr er sr mr cr la ec forte retard depot human regular pen infusion inhalation
    inhalant topical nasal eye subcut subq sublingual nebs neb buccal rectal transdermal shampoo lotion foam inj cap
    junior syrup enema enemas"""
_AFTER_NAME = rf"(?: (?:{'|'.join(FORMS.split())}))*"
_STRENGTH = r"(?:\d[\d./]* (?=\d (?:puff|tab)))?"  # the 50 of "Asmanex 50 2 puffs"
_DOSED = re.compile(
    rf"\b{_NAME}{_AFTER_NAME}(?: \([\w -]+\))?[ :|-]*{_STRENGTH}(?:{DOSE.pattern}|[\d./]* ?{SCHEDULE.pattern})"
)
_ORDERED = re.compile(
    r"\b(?:(?:re)?start\w*|stop\w*|discontinu\w+|d/c\S*|ceased?|hold\w*|held|withh\w+|resum\w+"
    r"|(?:re)?commenc\w+|takes"
    r"|taking|continu\w+|c/w|prescribed|initiated?|off|(?:switch|chang)\w+ (?:to|from)|allergic to|reaction to"
    r"|replaced (?:by|with|w/)|(?:remains?|is|now|still|back) on|doses? of|(?:rash|hives) (?:with|on|after"
    r"|from)|increased?|reduced?|taper|wean)"
    rf"(?: (?:on|the|his|her|taking))* {_NAME}(?=(?:(?:,| and) {_NAME})?)"
    rf"|\b{_NAME}(?=[ (:-]+(?:(?:was|is|has|been|now) )*(?:stopped|discontinued|held|on hold|withheld"
    r"|ceased|d/c"
    r"|(?:re)?started|resumed|switched|commenced|prescribed"
    r"|(?:transitioned|converted|changed|swapped) (?:to|for)|replaced))"
)
# "Zorvexa cream", and a name beside another in a list
_WITH_FORM = re.compile(
    rf"\b{_NAME} (?:[\d.]+% )?(?:tablets?|capsules?|cream|ointment|inhaler|eye drops|shampoo|gel|lotion|spray|syrup)\b"
)
_AFTER_FORM = re.compile(rf"\b(?:t(?= +\S+ \d)|tab|cap|inj|syp) +{_NAME}")
_PAIRED = re.compile(rf"\b{_NAME}(?:,? and|,| or| plus) (?={_NAME})")
_PERSON = re.compile(r"\b(?:dr|mrs?|ms|prof|nurse|np|sister)\.? $")
# A capital within a sentence marks a brand where a drug would stand: after its verb, or before its effect.
_BRAND = re.compile(
    r"\b(?:add(?:ed)?|us(?:es?|ing)|tr(?:y|ied)|beg[aiu]n|finished|completed|g[ai]ven? up|further|injecting|on|off"
    r"|(?:treated?|managed|controlled) with|(?:last|final)|the|his|her|your) ([A-Z][a-z]{3,})\b"
    r"(?=[,.;]| \d|$| (?:and|for|to|as|in|at|with|when|twice|once|daily|over|since|is|was|has|did|should|will)\b)"
    r"|(?<=[a-z,] )([A-Z][a-z]{3,}) (?:caused|causes|(?:can be|was|is) (?:given|prescribed))"
    r"|\b(?:[Ss]tart|[Cc]ommence|[Cc]ontinue)d? ([A-Z]{3}) (?:one|\d) "
)
_SOMEONE = re.compile(
    r"\b(?:(?:Dr|Mrs?|Ms|Miss|Prof|Dear)\b\.?|(?:Re|Name|Patient|Pt|Client):)((?: [A-Z][\w'-]+){1,3})"
)
_LISTED = re.compile(rf"(?:^|[,;] ?)(?:[\d./]+ ?\w* )*{_NAME}(?![a-z-]| \w+(?:ation|ectomy)\b)")
# What one verb orders: "Continue A 5 mg, B and C"
_ORDER = re.compile(r"\b(?:continues?|cont|ct|takes|taking|remains on|start|commence)\b:? ([^;]+)")
_ITEM = re.compile(r"(?:^|, | and )([a-z][a-z-]{2,})(?=,| and | \d| as before|\W*$)")
_ALIAS = re.compile(rf"{_NAME} [(\[]{_NAME}[)\]]")
_SLASHED = re.compile(r"\b([a-z]+)/(?=([a-z]+))")
_NO_DRUG = ENGLISH | frozenset(
    f"""{FORMS} nil none nkda physio physiotherapy rehab meds dosette blister compliant adherent
    nocte mane vape uptitrate uptitrated titrate titrated downtitrate recheck restart restarted
    recommence recommenced wean weaned taper tapered halve halved prn bolus stat qhs refill
    refilled otc unchanged cont nightly puffs sachet sachets mins approx obs bloods pmh hpi wt
    weight weighs birthweight ebl drained drank cigs etoh booze crutches cpap pilates carb carbs
    cbt dbt hep ivf bipap tens
    pulm endo ortho cardio neuro rheum derm osteo
    chew chewable inhale inject instill instil swallow dissolve insert infuse nebulize nebulise
    swish gargle sprinkle dispense administer""".split()
)
_NO_DRUG_ENDS = ("ing", "ed", "ly", "-", "ist", "ician", "ology", "iatry", "ness", "tion", "scopy", "ectomy")
# How rare a word must be, by its IDF in the shipped table, for each sign to make it a drug.
_RARE_WITH_DOSE, _RARE_IN_LIST, _RARE_WITH_VERB, _RARE_BESIDE_DRUG = 4.6, 5.0, 6.9, 8.0
_RARE_AS_CAUSE = 6.0  # of a reaction


class Drug(NamedTuple):
    start: int
    end: int
    name: str


class Formulary:
    """The drugs of one record."""

    def __init__(self, statements: Iterable[Statement], products: Iterable[str]) -> None:
        self._names: dict[str, str | None] = dict(NAMES)
        rarity: dict[str, float] = {}
        aliases: list[tuple[str, str]] = []
        statements = list(statements)
        texts = [(each.lower, each.section) for each in statements]
        brands = (found for each in statements for found in _BRAND.findall(each.text))
        rarity |= dict.fromkeys(("".join(each).lower() for each in brands), _RARE_BESIDE_DRUG)
        people = {word for each in statements for name in _SOMEONE.findall(each.text) for word in name.lower().split()}
        for lower, section in (*texts, *((each.lower(), "medications") for each in products)):
            for word, needed in self._candidates(lower, section):
                rarity[word] = min(needed, rarity.get(word, needed))
            aliases += _ALIAS.findall(lower)
        unknown = [word for word in rarity if not self._name(word) and _may_be_drug(word) and word not in people]
        for word in unknown:
            if _idf(word) >= rarity[word]:
                # One slip of the keys in a long name.
                near = len(word) > 7 and extractOne(word, list(NAMES), scorer=OSA.distance, score_cutoff=1)
                self._names[word] = NAMES[near[0]] if near else word
        for pair in aliases:
            known, other = sorted(pair, key=lambda word: (word not in NAMES, not self._name(word)))
            is_new = other not in NAMES and _may_be_drug(other) and self._name(known) not in CLASS_NAMES
            if is_new and self._name(known) and _idf(other) >= _RARE_WITH_VERB:
                self._names[other] = self._name(known)
        words = {word for lower, _ in texts for word in _WORD.findall(lower)}
        pairs = [pair for lower, _ in texts if "/" in lower for pair in _SLASHED.findall(lower)]
        self._learn_shorthand(words, {word for pair in pairs if any(map(self._name, pair)) for word in pair})
        self._settle_clipped(words)

    def _settle_clipped(self, words: set[str]) -> None:
        """ "Pred" is prednisolone, except in a record that writes only of prednisone."""
        listed = words & NAMES.keys()
        for word in listed:
            if NAMES[word].startswith(word) and NAMES[word] not in words and NAMES[word] not in CLASS_NAMES:
                meant = {each for each in listed if each.startswith(word) and each.isalpha() and NAMES[each] == each}
                if len(meant) == 1:
                    self._names[word] = meant.pop()

    def _learn_shorthand(self, words: set[str], beside_a_drug: set[str]) -> None:
        """ "Levo" and "levothyroxin" are the levothyroxine of the same record."""
        full = sorted(word for word in words if len(word) > 6 and self._name(word) not in (None, *CLASS_NAMES))
        full += [NAMES[word] for word in sorted(words & NAMES.keys()) if NAMES[word] not in CLASS_NAMES]
        by_opening: dict[str, list[str]] = {}
        for name in full:
            by_opening.setdefault(name[:3], []).append(name)
        for word in sorted(words - NAMES.keys()):
            meant = {
                self._name(name)
                for name in by_opening.get(word[:3], ())
                if (len(word) > 2 and name.startswith(word) and len(name) > len(word) + 1)
                or (len(word) > 6 and name in NAMES and OSA.distance(word, name) == 1)
            }
            needed = _RARE_WITH_DOSE if word in beside_a_drug else _RARE_IN_LIST
            if len(meant) == 1 and _may_be_drug(word) and _idf(word) >= needed:
                self._names[word] = meant.pop()

    def find(self, lower: str) -> list[Drug]:
        found = [Drug(*each.span(), NAMES[each[1]] if each[1] else ALL) for each in _PHRASE.finditer(lower)]
        phrases = list(found)
        for word in _WORD.finditer(lower):
            if any(each.start <= word.start() < each.end for each in phrases):
                continue
            if name := self._name(word[0]):
                found.append(Drug(*word.span(), name))
            elif "-" in word[0]:  # "lisinopril-hctz", "warfarin-stopped"
                parts = re.compile(r"[^-]+").finditer(lower, *word.span())
                found += [Drug(*part.span(), name) for part in parts if (name := self._name(part[0]))]
        merged: list[Drug] = []
        for drug in sorted(found):
            last = merged[-1] if merged else None
            # "Eliquis (apixaban)" and "insulin glargine" are one drug each.
            if (
                last
                and re.fullmatch(r",? ?[(\[]?", lower[last.end : drug.start])
                and (
                    (last.name == drug.name and "," not in lower[last.end : drug.start])
                    or (last.name in classes_of(drug.name) and "," not in lower[last.end : drug.start])
                )
            ):
                merged[-1] = Drug(last.start, drug.end + (lower[drug.end : drug.end + 1] in (")", "]")), drug.name)
            elif last and drug.name in classes_of(last.name) and drug.start == last.end + 1:
                merged[-1] = last._replace(end=drug.end)
            else:
                merged.append(drug)
        return merged

    def _name(self, word: str) -> str | None:
        if word not in self._names:
            bare = _GLUED_DOSE.sub("", word)
            has_stem = len(bare) > 6 and bare.isalpha() and bare.endswith(tuple(STEMS)) and not ANALYTE.fullmatch(bare)
            has_stem = has_stem or bool(_CEPHALOSPORIN.fullmatch(bare))
            self._names[word] = NAMES.get(bare) or NAMES.get(word.removesuffix("s")) or (bare if has_stem else None)
        return self._names[word]

    def _candidates(self, lower: str, section: str) -> Iterator[tuple[str, float]]:
        for found in _DOSED.finditer(lower):
            # In "metoprolol tartrate 25 mg" the drug is already known.
            before = lower[max(found.start() - 30, 0) : found.start()].split(" ")[-2:]
            if not (before[-1] == "" and self._name(before[0])):
                yield found[1], _RARE_WITH_DOSE if found[2] else _RARE_WITH_VERB
        for found in _ORDERED.finditer(lower):
            if not _PERSON.search(lower, 0, found.start()):
                yield from ((word, _RARE_WITH_VERB) for word in found.groups() if word)
        yield from ((word, _RARE_WITH_VERB) for word in _WITH_FORM.findall(lower) + _AFTER_FORM.findall(lower))
        for first, second in _PAIRED.findall(lower):
            if self._name(first) or self._name(second):
                yield from ((first, _RARE_BESIDE_DRUG), (second, _RARE_BESIDE_DRUG))
        for items in map(_ITEM.findall, _ORDER.findall(lower)):
            if any(map(self._name, items)):
                yield from ((word, _RARE_BESIDE_DRUG if len(word) > 3 else _RARE_WITH_VERB) for word in items)
        if section in DRUG_SECTIONS:
            yield from ((found[1], _RARE_IN_LIST) for found in _LISTED.finditer(lower))


def classes_of(name: str) -> frozenset[str]:
    if name in CLASSES or name in CLASS_NAMES:
        return CLASSES.get(name, frozenset())
    if _CEPHALOSPORIN.fullmatch(name):
        return CLASSES["ceftriaxone"]
    return frozenset(group for stem, group in STEMS.items() if group and name.endswith(stem))


def is_known(name: str) -> bool:
    """Whether it is a generic name, and so not a brand of some other drug."""
    return name in NAMES or name.endswith(tuple(STEMS)) or bool(classes_of(name))


def is_rare_name(word: str) -> bool:
    return _may_be_drug(word) and _idf(word) >= _RARE_AS_CAUSE


def _may_be_drug(word: str) -> bool:
    if word in _NO_DRUG or word.endswith(_NO_DRUG_ENDS) or any(map(NAMES.get, word.split("-"))):
        return False
    return not any(pattern.fullmatch(word) for pattern in (ANALYTE, CONDITION, SYMPTOM))


def _idf(word: str) -> float:
    """Of the rarest part of a compound, so that "low-salt" is ordinary."""
    return float(shipped_idf()(tokenize(word.replace("-", " "), "en").stems).max())
