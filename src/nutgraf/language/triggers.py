"""The phrases that open and close a scope, after ConText (Harkema, Dowling, Thornblade and Chapman, 2009).

Commas part the phrases, and `a|b c` stands for "a c" and "b c". The longest phrase at a place wins.
"""

from typing import NamedTuple


class Triggers(NamedTuple):
    role: str  # an assertion, or one of the roles below
    reach: int  # in tokens: forward if positive, backward if negative
    phrases: str
    opening: bool = False  # counts only where a sentence or a clause begins


INERT = "inert"  # looks like a trigger and is none
TURN = "turn"  # ends every scope
CLAUSE = "clause"  # ends all but those of "if" and of a relative, which span a subject and its verb
ASIDE = "aside"  # suspends a scope until the list goes on: "no pain in the knee, rash or fever"
LIST = "list"

RELATIVES = (
    "mother|father|mum|mom|dad|sister|brother|sibling|siblings|son|daughter|aunt|uncle|cousin|niece|nephew|"
    "grandmother|grandfather|grandparent|grandma|grandpa|parents|sisters|brothers|wife|husband"
)
_NOT = "not|never|doesn't|didn't|don't|hasn't|hadn't|haven't"
_FOUND = "seen|found|noted|detected|identified|observed|present|appreciated|evident|demonstrated|elicited"
_TESTS = "ct|ctpa|mri|scan|ultrasound|echo|imaging|biopsy|histology|test|tests|bloods|workup|examination"

TRIGGERS = (
    Triggers(
        "negated",
        24,
        f"""no, nil, denies|denied|deny|denying, negative|neg for, without, w o, neither, free|absence of,
        unremarkable for, rules|ruled out for, rules out, ruled out a|an|the|any, no longer has|have|had,
        {_NOT} have|has|had|having|show|shown|reveal|revealed|demonstrate|exhibit|experience|experienced,
        {_NOT} report|endorse|develop|developed|notice|noticed|complain|describe|appreciate|see|feel|find,
        {_NOT} been having|experiencing|diagnosed, not associated|accompanied with|by, not complaining of,
        fails|failed to reveal|show|demonstrate, no evidence|signs|sign to suggest, nothing to suggest,
        no|without|denies|denied history|hx|pmh, no|without|denies|denied h o,
        no|without|denies|denied any|known|prior|past|previous|personal history|hx,
        not consistent|compatible with, not suggestive of, resolution of""",
    ),
    Triggers("negated", 3, "not, never, isn't|wasn't|aren't|weren't|doesn't|didn't|don't, no longer"),
    Triggers("negated", 3, f"excludes, excluded, {_TESTS}|this|which|we|has|have ruled out"),
    Triggers("negated", 3, "absent", opening=True),
    Triggers(
        "negated",
        -6,
        f"""ruled out, is|was|are|were|been ruled out, is|was|are|were|been negative|absent|denied|excluded,
        not {_FOUND}, is|was|are|were not {_FOUND}, has|have|had|is|was|now resolved, has|have been ruled out,
        has|have|had now|since|completely|fully resolved, resolved, absent, negative, none, excluded,
        excluded by|on|with|at|after|today|and""",
    ),
    Triggers(
        "uncertain",
        8,
        """possible|possibly|probable|probably|suspected|presumed|presumptive|questionable|query|likely,
        suspect, suspicion|suspicious|concern|concerning|worrisome for, suspicion|question|possibility of,
        suggestive of, rule out, r o, to exclude, may|might|could have|be|represent|reflect|indicate,
        cannot|can't exclude, cannot|can't rule out, not rule out, not exclude, evaluate|assess for,
        differential diagnosis|diagnoses|includes, ddx, unclear|uncertain|unsure if|whether,
        has|have|had not excluded, has|have|had not ruled out, never excludes|excluded, never rules|ruled out,
        neither confirms|confirmed nor excludes|excluded""",
    ),
    Triggers(
        "uncertain",
        -6,
        """cannot|can't|not be excluded, cannot|can't|not be|been ruled out, not ruled out, not excluded,
        could|can|has|have not be|been ruled out, could|can|has|have not be|been excluded,
        is|was|are|were not ruled out, is|was|are|were not excluded, to be ruled out, to be excluded,
        is|was|are|were|remains|seems suspected|queried|possible|likely|unlikely|uncertain|questionable, unlikely,
        suspected, likely, possible, not confirmed""",
    ),
    Triggers(
        "hypothetical",
        16,
        """if, unless, in case, in the event, should he|she|they|you|there|symptoms, return|call for,
        watch|monitor|look|screen|screened for, watch|look out for, at risk of|for, return precautions,
        warned|counseled|counselled about|of|regarding, risks of|include|including, as needed for, prn for""",
    ),
    Triggers(
        "historical",
        16,
        """history|hx of, h o, pmh|pmhx|psh, past medical|surgical history, past history, status post, s p,
        history significant|notable|remarkable for""",
    ),
    Triggers("historical", 3, "previous, prior, former, remote, previously had|diagnosed, used to"),
    Triggers("historical", -5, "in the past, years|yrs ago, as a child, in childhood"),
    Triggers(
        "family",
        20,
        f"""family history|hx, fh|fhx, {RELATIVES} had|has|have|died|developed|suffered|suffers,
        {RELATIVES} also|who had|has|have|died, {RELATIVES} was|were diagnosed, {RELATIVES} passed away""",
    ),
    Triggers("family", 8, f"{RELATIVES}, maternal|paternal {RELATIVES}", opening=True),
    Triggers("family", 8, "donor had|has|was|is|with|died"),
    Triggers("family", -6, f"in his|her|their|my {RELATIVES}, in {RELATIVES}, runs|run in the|his|her family"),
    Triggers(
        INERT,
        0,
        """no|without change|changes|increase|decrease|improvement|difference|differences|effect|doubt|relief,
        no|without significant|interval|further|statistically change|changes|difference|differences|effect,
        no statistically significant, no matter|one|more|less|better|worse|wonder, without difficulty,
        not only|just|necessarily|significantly|statistically|significant|certain|clear|sure|surprisingly|all,
        not differ|change|changed|affect|affected|alter|improve|improved|improving|help|helped|stop|know,
        not controlled|relieved|tolerate|tolerated|respond|responding, whether or not, with or without,
        with and without, gram negative, false|true negative, negative control|controls|effect|effects|impact,
        negative predictive|correlation|association|feedback|pressure, as if, even if, if any|possible,
        as|it possible, it is|was possible|likely|unlikely, more|less|as|equally likely, likely|unlikely to,
        is|was|are|were likely|unlikely|possible to|that, prior to, be|is|are|was|were|been used to,
        previous|prior study|studies|work|research|reports|findings, natural|social|long history,
        day|days|week|weeks|month|months|hour|hours history|hx, history of present|presenting,
        not resolved, not yet|fully|completely resolved, in the past few|two|three|day|week|month|year,
        may|might|could be used|due|explained|related|useful|important|a|an|the|more""",
    ),
    Triggers(
        TURN,
        0,
        """but, however, although, though, whereas, except, apart|aside from, other than, nevertheless, yet,
        despite, because, then, presents|presented|presenting, complains|complaining, reports, states, says,
        said, told, endorses, admits, positive for, secondary|due to, so, please, therefore""",
    ),
    Triggers(
        TURN,
        0,
        "he|she|they|we|i|it|patient|pt|there|stop|start|continue|call|return|take|will|consider|has",
        opening=True,
    ),
    Triggers(
        CLAUSE,
        0,
        """who|which|whose|when|where|while|since|now|today|currently|still|just|only|he|she|they|we|patient,
        is|was|are|were|has|had|have|will|would|can|could|should|did|does,
        cause|source|etiology|reason of|for, and the|a|an|his|her|their|its""",
    ),
    Triggers(ASIDE, 0, "in|on|at|between|among|during|after|before|by|from|than|into|with|that|for"),
    Triggers(LIST, 0, "or|nor"),
)
