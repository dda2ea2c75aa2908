"""English words that play a special part in a term. Each stands for its inflections too."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from nutgraf.language.arrays import Keys, find
from nutgraf.language.lemmas import lemma_keys
from nutgraf.language.pipeline import tokenize

BARRIER, GENERIC, LABELLED, NUMERAL, TAKES_OF, OF, COMPARATIVE, LATIN = (1 << bit for bit in range(8))

_WORDS = {
    # Never part of a term: pointers, units, titles, days, and words that hedge or only point.
    BARRIER: """fig figure table appendix supplementary eq ref doi http https www com org edu gov html pdf
        ie eg cf mg mcg µg ug ng pg kg ml µl ul dl mmol µmol nmol mol mm µm nm cm km mmhg bpm rpm hz khz kda
        kcal iu meq min hr sec po prn bid tid qid qd qhs ci sd sem iqr mr mrs dr prof monday tuesday
        wednesday thursday friday saturday sunday today yesterday tomorrow tonight january february april
        june july august september october november december two three four five six seven eight nine ten
        twenty hundred thousand million billion percent possible probable suspected presumed likely unlikely
        questionable deny denied endorse various previous recent aforementioned following respective certain
        particular numerous""",
    # Part of many terms, but no keyword alone.
    GENERIC: """study patient group result method conclusion background objective aim purpose introduction
        discussion finding analysis data effect level value number rate case subject participant sample
        outcome author paper article research work approach use change increase decrease difference role
        factor type time day week month year hour minute age baseline total mean average score test trial
        control arm people person thing way lot part kind example fact issue problem question reason term
        order point end history evidence sign presence absence lack review exam examination assessment plan
        complaint follow-up visit report information detail comparison association relationship impact
        importance amount range degree stage phase grade class step set setting design measure measurement
        procedure experiment investigation observation condition process system model technique one none
        other left right side normal return male female year-old pt hx last next decade
        state statement spokesman spokeswoman spokesperson official chance form page risk chief medical past
        present reasoning additional""",
    # A number or letter after one of these is part of its name.
    LABELLED: """type subtype stage phase grade class group arm vitamin hepatitis influenza factor protein
        receptor kinase interleukin trisomy chromosome complex omega serotype genotype subunit cytochrome
        immunoglobulin apolipoprotein lipoprotein cyclin caspase cyclooxygenase metalloproteinase coenzyme
        amphotericin polymyxin cystatin troponin angiotensin collagen photosystem polymerase herpesvirus
        coronavirus streptococcus strep haemophilia hemophilia botulinum toxin penicillin ligand war""",
    NUMERAL: "i ii iii iv v vi vii viii ix x xi xii xiii iia iib iiia iiib 1a 1b 2a 2b 3a 3b",
    # "X of Y" is one term after these, and is otherwise a remark about Y.
    TAKES_OF: """quality length shortness range loss standard continuity theory fear freedom internet locus
        tetralogy""",
    OF: "of",
    COMPARATIVE: "lower higher greater larger smaller better worse fewer",
    LATIN: "situ vitro vivo silico utero",
}


def word_classes(lemmas: Keys) -> NDArray[np.uint8]:
    """The flags above, for each lemma key."""
    keys, flags = _table()
    rows, found = find(keys, lemmas)
    classes: NDArray[np.uint8] = flags[rows] * found
    return classes


@cache
def _table() -> tuple[Keys, NDArray[np.uint8]]:
    flags: dict[int, int] = {}
    for flag, words in _WORDS.items():
        for key in lemma_keys(tokenize(words, "en"), words, "en").tolist():
            flags[key] = flags.get(key, 0) | flag
    return np.array(sorted(flags), np.uint64), np.array([flags[key] for key in sorted(flags)], np.uint8)
