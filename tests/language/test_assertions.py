import pytest
from hypothesis import given
from hypothesis import strategies as st

from nutgraf.document import Document
from nutgraf.language.assertions import Assertion, assertions
from nutgraf.language.pipeline import analyze_document


def assertion_of(marked, language="en"):
    """Of the words in square brackets."""
    start, end = marked.index("["), marked.index("]") - 1
    analysis = analyze_document(Document(marked.replace("[", "").replace("]", "")), language, cites=False)
    first, last = analysis.tokens.starts.searchsorted([start, end])
    return assertions(analysis, [first], [last])[0]


CASES = {
    "negated": """The patient denies [chest pain]. Her mother had breast cancer.
        No fever, chills or [night sweats].
        No pain in the knee, [rash] or fever.
        CXR negative for [pneumonia].
        [Pulmonary embolism] was ruled out.
        [Troponin] negative.
        [Fever]: no
        Nil [smoking].
        The biopsy excludes [melanoma].
        This rules out [sepsis].
        CT ruled out [appendicitis].
        Imaging has excluded a [fracture].
        [Embolism] excluded.
        [Embolism] excluded on CT.
        She doesn’t have [asthma].
        No history of [stroke].
        Pain w/o [swelling].
        Police found no evidence of [fraud].""",
    "affirmed": """No change in the [cough].
        No fever but has a [cough].
        No fever. [Cough] for a week.
        No fever; [cough] for a week.
        A 3-day history of [cough].
        3/7 hx of [diarrhoea].
        Mother reports [fever] since Monday.
        There was no significant difference in [mortality].
        No adverse events occurred in the [metformin] group.
        Not only [aspirin] was given.
        Patients with or without [diabetes] took part.
        Smokers were more likely to develop [cancer].
        Previous studies of [asthma] were small.
        His father said the [election] was fair.
        Seen with his mother, a nurse, has [asthma].
        His mother, a nurse, says he has [asthma].
        Donor site [infection].
        Negative [emotions] were common.
        Cough (no fever) and [wheeze].
        If it rains, we cancel the [parade].
        Is it true? [Markets] fell.""",
    "uncertain": """Possible [pneumonia].
        [Pneumonia] cannot be ruled out.
        [Pneumonia] is not excluded.
        Imp: ?[appendicitis]
        r/o [sepsis]
        The scan has not excluded [cancer].
        This neither confirms nor excludes [cancer].
        [Viral illness] likely.
        The shadow may represent [lymphoma].""",
    "hypothetical": """Return if [chest pain] develops.
        Call if she has a fever or [vomiting].
        If no [improvement], refer.
        Watch for [bleeding].""",
    "historical": """History of [gout].
        PMH: asthma, [gout]
        h/o [stroke]
        [Appendicitis] ten years ago.""",
    "family": """Her mother had [breast cancer]. Possible pneumonia.
        FHx: [diabetes]
        Father [MI] aged 50.
        The donor had [diabetes].
        His brother, a potential donor, has [hepatitis].
        Her mother (aged 80) has [dementia].
        Family history of [colon cancer].
        [Glaucoma] in her sister.
        His brother died of a [stroke].""",
}


@pytest.mark.parametrize(
    ("expected", "marked"),
    [(name, line.strip()) for name, lines in CASES.items() for line in lines.split("\n")],
)
def test_assertion(expected, marked):
    assert assertion_of(marked) == expected


def test_unknown_outside_english():
    assert assertion_of("Kein [Fieber] seit gestern.", "de") is Assertion.UNKNOWN


@given(st.lists(st.sampled_from("no not if ? ( ) : , . ; mother had ruled out fever in or \n".split(" "))))
def test_every_token_gets_an_assertion(words):
    analysis = analyze_document(Document(" ".join(words)), "en")
    size = len(analysis.tokens)
    assert len(assertions(analysis, range(size), range(1, size + 1))) == size
