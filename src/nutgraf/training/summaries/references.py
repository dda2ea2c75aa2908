"""A reference summary, with a role for each sentence and a weight in each part of a brief."""

import re
from dataclasses import dataclass, replace

import numpy as np

from nutgraf.document import Document
from nutgraf.language.arrays import Floats, Ints
from nutgraf.language.pipeline import analyze_document
from nutgraf.summarizers.learned.cues import PARTS
from nutgraf.summarizers.learned.prose import Prose
from nutgraf.summarizers.summary import ROLES

BACKGROUND, AIM, METHODS, RESULTS, CONCLUSION = range(len(ROLES))
UNKNOWN, NO_CONTENT = -1, -2

_LABELS = {
    NO_CONTENT: r"regist|supplement|funding|identifier|ethics|level of",
    UNKNOWN: r"(method|design).*(finding|result)|results and|case",
    BACKGROUND: r"background|introduction|context|rationale|importance",
    AIM: r"objective|aim|purpose",
    METHODS: r"method|design|setting|participant|patient|subject|intervention|measure|population",
    RESULTS: r"result|finding",
    CONCLUSION: r"conclusion|interpretation|discussion|implication",
}
# Most abstracts put the aim under "Background".
_STATES_AN_AIM = re.compile(
    r"\b(?:aim(?:s|ed)?|objectives?|purpose|goal|sought|hypothesi[sz]ed?|we|(?:this|present|current) "
    r"(?:\S+ ){0,3}(?:study|trial|paper|work|article|review|analysis|protocol))\b|^To ",
    re.IGNORECASE,
)
_COUNTS_PARTICIPANTS = re.compile(
    r"\b(?:randomi[sz]ed|randomly|enrolled|recruited|completed|(?:were|was) (?:included|analy[sz]ed)|"
    r"(?:mean|median) age|characteristics)\b",
    re.IGNORECASE,
)
_PRIMARY = re.compile(r"\b(?:primary|main) (?:\w+ )?(?:outcome|end.?point|analysis)", re.IGNORECASE)
_COMPARES = re.compile(r"\b(?:CI|[pP] ?[<=>]|significant|differ|versus|vs|than|compared)")


@dataclass(frozen=True)
class Reference:
    prose: Prose
    roles: Ints

    @property
    def is_labelled(self) -> bool:
        return bool((self.roles >= 0).sum() >= 3)

    def completed(self, role_scores: Floats) -> "Reference":
        """Fill in the unknown roles from the wording, helped by the order that abstracts keep."""
        place = np.linspace(0, 1, len(self.roles))[:, None]
        expected = np.array([0, 0.2, 0.35, 0.65, 1])
        guesses = (role_scores - 0.6 * np.abs(place - expected)).argmax(axis=1)
        return replace(self, roles=np.where(self.roles == UNKNOWN, guesses, self.roles))

    def part_weights(self) -> Floats:
        """By (sentence, part). Authors put the design and the main result first in their sections."""
        texts = _texts(self.prose)
        counts = np.array([bool(_COUNTS_PARTICIPANTS.search(t) and not _COMPARES.search(t)) for t in texts])
        is_result = self.roles == RESULTS
        members = self.roles == AIM, self.roles == METHODS, is_result & ~counts, self.roles == CONCLUSION
        weights = np.array([member * np.maximum(0.7 ** (member.cumsum() - 1.0), 0.3) for member in members])
        weights[PARTS.index("design"), is_result & counts] = 0.5
        primary = members[2] & np.array([bool(_PRIMARY.search(text)) for text in texts])
        if primary.any():
            weights[PARTS.index("result")] = np.where(primary, 1, 0.6 * weights[PARTS.index("result")])
        return weights.T


def reference(text: str, document: Document) -> Reference:
    """Roles come from the labels of the document's abstract, where that is the reference."""
    sections = document.abstract_sections if text == document.abstract else ()
    analysis = analyze_document(Document(text, sections=sections), "en")
    prose = Prose.of(analysis)
    by_section = np.array([*(_role_of(section.title) for section in sections), UNKNOWN])
    roles = by_section[analysis.sentences.sections[prose.sentences]]
    states_aim = np.array([bool(_STATES_AN_AIM.search(sentence)) for sentence in _texts(prose)], bool)
    opening = (roles == BACKGROUND) | (roles == AIM)
    if (opening & states_aim).any():
        roles[opening] = np.where(states_aim[opening], AIM, BACKGROUND)
    return Reference(prose, roles)


def _role_of(label: str) -> int:
    return next((role for role, names in _LABELS.items() if re.search(names, label.lower())), UNKNOWN)


def _texts(prose: Prose) -> list[str]:
    table, text = prose.analysis.sentences, prose.analysis.document.text
    return [text[table.starts[sentence] : table.ends[sentence]] for sentence in prose.sentences]
