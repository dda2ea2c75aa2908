"""The best sentence or two for a study's aim, design, main result and conclusion."""

import re
from math import inf, pow, prod

import numpy as np

from nutgraf.document import SECTION_KINDS
from nutgraf.language.arrays import Floats, is_among
from nutgraf.summarizers.learned.cues import ARTICLE, PARTS, role_scores
from nutgraf.summarizers.learned.model import Reading
from nutgraf.summarizers.learned.sentences import names_primary_outcome
from nutgraf.summarizers.learned.vetting import Vetting
from nutgraf.summarizers.selection import Selection
from nutgraf.summarizers.summary import ROLES

AIM, DESIGN, RESULT, CONCLUSION = range(len(PARTS))
_LEAST_FIT = 0.04, 0.035, 0.04, 0.03  # below this, a part is not found
_SECOND = inf, 0.4, 0.4, 0.6  # a second sentence must have this share of the first one's fit
_LOOKED_AT = 24
_LEANING = 0.8
_AGREEMENT = 0.4, 0.4, 0.5, 0.4
_IN_OTHER_WORDS = 2.0
# How far each kind of section can hold each part. The rows are those of SECTION_KINDS.
_BY_KIND = np.array(
    [
        (1.0, 1.0, 1.0, 1.0),  # other
        (1.0, 0.7, 0.5, 0.5),  # introduction
        (0.9, 1.0, 0.0, 0.0),  # methods
        (0.6, 0.9, 1.0, 0.8),  # results
        (0.8, 0.5, 0.9, 1.0),  # discussion
        (0.7, 0.5, 0.7, 1.2),  # conclusion
        (0.5, 1.0, 1.0, 0.5),  # case
    ]
)
# The model predicts likeness to an abstract. A person who screens studies wants these things besides.
_WORDING = {
    AIM: {
        r"\b(?:aim|objective|purpose|goal|sought|whether"
        r"|to (?:\w+ly )?(?:assess|evaluat|compar|determin|investigat|test))": 1.3,
        r"knowledge|the first|few studies|little is known|secondary (?:aim|objective)|\bthat (?:study|trial)": 0.4,
    },
    DESIGN: {
        r"randomi[sz]ed|randomly|cohort|cross-sectional|case.control|retrospective|prospective": 1.5,
        r"(?:assigned|allocated|randomi[sz]ed|divided) (?:\S+ ){0,6}(?:to|into) |either": 1.3,
        r"\d\d (?:[\w-]+ ){0,3}(?:patients|participants|subjects|adults|children|wo?men|infants|mice)|\bn ?= ?\d": 1.15,
        r"envelope|statistician|conceal|random(?:i[sz]ation| number) (?:list|table|sequence|code|generator)": 0.7,
        r"\binformed\b|\bcould\b|\bwould\b|hypothes|\bpower\b": 0.5,
    },
    RESULT: {
        r"(?:primary|main|principal|major|key) (?:\w+ )?(?:outcome|end.?point|analysis|finding|result)": 1.4,
        r"\bp ?[<=>≤]|\bci\b|confidence interval": 1.1,
        r"at baseline|before (?:the )?(?:treatment|intervention)(?! and)|baseline (?:charact|demogr)": 0.5,
        r"\bwere (?:enrolled|recruited|included|excluded)": 0.5,
        r"subgroup|post.hoc|sensitivity analys|per.protocol|^among ": 0.6,
        r"\bage,? (?:and )?(?:gender|sex)|\b(?:gender|sex),? (?:and )?age\b|preoperative var|before the study": 0.4,
        r"\b(?:aim|goal|purpose|objective)\b.* (?:was|is) to|it is possible": 0.3,
        r"secondary (?:outcome|end.?point)|normally distributed|response rate|dropped out|lost to follow": 0.6,
        r"\bwill\b|\bwe (?:used|performed|conducted)\b": 0.3,
    },
    CONCLUSION: {
        r"in (?:conclusion|summary)|\bconclude": 1.25,
        r"hypothesi[sz]ed|limitation|\bwhether\b|\b(?:aim|goal|purpose|objective)\b.* (?:was|is) to": 0.5,
        r"(?:further|future|more|larger|additional) (?:\w+ ){0,2}(?:stud|research|trial|work|investig|discussion)": 0.5,
    },
}


def brief_parts(reading: Reading) -> list[Selection]:
    """The sentences of each part, in the order of `PARTS`. No sentence serves two parts."""
    prose, vetting = reading.prose, Vetting(reading)
    fits = _fits(reading)
    is_telling = (reading.kinds == SECTION_KINDS.index("discussion")) | (
        reading.kinds == SECTION_KINDS.index("conclusion")
    )
    outcome = (names_primary_outcome(prose) & (reading.roles == ROLES.index("methods"))).nonzero()[0][:1].tolist()
    found: list[list[int]] = [[] for _ in PARTS]
    for part in (AIM, CONCLUSION, RESULT, DESIGN) if reading.cues[:, ARTICLE].mean() > 0.55 else ():
        # A conclusion answers the title and the aim. The main result is the primary outcome's, and the one that the
        # conclusion rests on.
        told = found[AIM] + found[CONCLUSION] + (outcome if part == RESULT else [])
        fits[:, part] *= _agreement(reading, told) ** _AGREEMENT[part]
        best = (-fits[:, part]).argsort(kind="stable")[:_LOOKED_AT].tolist()
        free = [sentence for sentence in best if not any(sentence in other for other in found)]
        scores = {sentence: fits[sentence, part] * _suitability(vetting, sentence, part) for sentence in free}
        first, *others = sorted(scores, key=scores.__getitem__, reverse=True) or [-1]
        if scores.get(first, 0) >= _LEAST_FIT[part]:
            if part == RESULT:
                # Beside the figures, the authors' own telling of what they found is worth more than other figures.
                for other in others:
                    scores[other] *= _IN_OTHER_WORDS if is_telling[other] != is_telling[first] else 1
                others.sort(key=scores.__getitem__, reverse=True)
            floor = max(_SECOND[part] * scores[first], _LEAST_FIT[part])
            seconds = (s for s in others if scores[s] >= floor and _adds_to(vetting, s, first))
            found[part] = sorted({first, next(seconds, first)})
    by_sentence = np.zeros((len(PARTS), len(prose.analysis.sentences)))
    by_sentence[:, prose.sentences] = fits.T
    return [
        Selection(prose.sentences[part].tolist(), scores, roles=[role] * len(part))
        for part, scores, role in zip(found, by_sentence, ROLES[1:], strict=True)
    ]


def _fits(reading: Reading) -> Floats:
    """By (sentence, part)."""
    roles = role_scores(reading.cues, reading.kinds)
    # A sentence whose likeliest role is another loses by the margin.
    margins = roles[:, 1:] - roles.max(axis=1, keepdims=True)
    fits: Floats = np.maximum(reading.parts, 0) * np.clip(1 + 0.5 * margins, 0.2, 1) * _BY_KIND[reading.kinds]
    return fits


def _agreement(reading: Reading, sentences: list[int]) -> Floats:
    """How much each sentence shares with the title and these sentences. The best has one."""
    prose = reading.prose
    stems = prose.words["stem"]
    said = np.sort(np.concatenate([prose.title_grams, stems[np.isin(prose.owners, sentences)]]))
    analysis = prose.analysis
    bag = analysis.bag
    rarity = np.log(len(prose) / np.maximum(bag.rows_per_column(), 1))
    weights = np.where(is_among(analysis.term_keys, said), rarity, 0)
    shared = bag.row_sums(weights[bag.columns])[prose.sentences] / np.sqrt(prose.lengths + 10) + 0.3
    agreement: Floats = shared / np.percentile(shared, 90)
    return agreement


def _suitability(vetting: Vetting, sentence: int, part: int) -> float:
    fault = vetting.fault(sentence)
    text = vetting.text(sentence)
    wording = prod(factor for pattern, factor in _WORDING[part].items() if re.search(pattern, text))
    # "Therefore, the aim was" needs nothing before it.
    return wording * (_LEANING if part != AIM and vetting.leans(sentence) else 1) * pow(0.95, fault)


def _adds_to(vetting: Vetting, second: int, first: int) -> bool:
    if vetting.leans(second) and second != first + 1:
        return False
    new, said = ({word for word in re.findall(r"\w+", vetting.text(s)) if len(word) > 3} for s in (second, first))
    return len(new & said) < 0.6 * len(new)
