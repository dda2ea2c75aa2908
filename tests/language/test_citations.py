import pytest

import nutgraf


def shown(text):
    return " ".join(sentence.text for sentence in nutgraf.sentences(text))


@pytest.mark.parametrize(
    "marked",
    [
        "Most were seen in the emergency unit.«1» Of these, few returned.«2,3» Only two were admitted.",
        "Pain fell by 2.1 points [95% CI 1.2, 3.0], as reported before« [4,7-9]». "
        "The median stay was 5 [3-8] days with 10 mg/m2.",
        "Chronic kidney disease (CKD) is common in older adults« (Delta et al., 2011)».",
        "Surveys agreed« (Alpha, 2006; van Beta and Gamma 2007a)» on the cause.",
        "It is common« [1], [2]–[5]» in the old.",
        "Rates of COVID-19« [5]» rose in 2020« [6]».",
        "It affects 30% of adults« [4,5]».",
        "It is often fatal.«¹²» Few recover.",
    ],
)
def test_marks_are_removed(marked):
    kept = "".join(piece.partition("«")[0] for piece in marked.split("»"))
    assert shown(marked.replace("«", "").replace("»", "")) == kept


@pytest.mark.parametrize(
    "text",
    [
        "The median stay was 5 days [3-8].",
        "Mean age was 54 [12] years.",
        "The odds ratio was 2, 95% CI [1, 3].",
        "Scores were rescaled to [0, 1].",
        "Doses were 10 mg/m² for 10⁵ cells.",
        "Benzo[4]arene was added.",
        "It was done as described in [4].",
        "The ward closed (March 2020) for a week.",
        "See Fig.2 For details.",
        "Potassium was 4.6 Today it is normal.",
        "Two died (2).",
    ],
)
def test_data_and_grammar_stay(text):
    assert shown(text) == text


def test_a_mark_that_opens_a_line_goes_with_the_line_before():
    found = nutgraf.sentences("Cramps are common in dialysis.\n[3] They break sleep.")
    assert [each.text for each in found] == ["Cramps are common in dialysis.", "They break sleep."]
