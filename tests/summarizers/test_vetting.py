from math import inf
from pathlib import Path

import pytest

import nutgraf
from nutgraf.summarizers.learned.model import shipped_model
from nutgraf.summarizers.learned.prose import Prose
from nutgraf.summarizers.learned.vetting import Vetting

ARTICLE = (Path(__file__).parents[2] / "examples" / "article.xml").read_text(encoding="utf-8")
FINDING = "After one month, the treated group had significantly fewer night cramps than the control group."
ALIKE = "There were no significant differences between the velmarin group and the placebo group."


@pytest.fixture
def fault(tmp_path):
    """Of the last of some sentences, put as a paragraph into a section of the sample trial."""

    def judge(section, *sentences):
        heading = f"<title>{section}</title>"
        path = tmp_path / "article.xml"
        path.write_text(ARTICLE.replace(f"{heading}\n", f"{heading}<p>{' '.join(sentences)}</p>"), encoding="utf-8")
        document = nutgraf.read(path)
        prose = Prose.of(nutgraf.analyze(document))
        place = prose.analysis.sentences.starts[prose.sentences].tolist().index(document.text.index(sentences[-1]))
        return Vetting(shipped_model().read(prose)).fault(place)

    return judge


def test_a_finding_belongs_to_the_study_last_named(fault):
    named = "An earlier trial gave quinine to 80 adults."
    assert fault("Discussion", named, FINDING) == inf
    assert fault("Discussion", named, "We gave velmarin instead.", FINDING) == 0


def test_an_introduction_may_tell_the_studys_own_result(fault):
    assert fault("Introduction", FINDING) == inf
    assert fault("Introduction", "Here we gave velmarin to 240 adults.", FINDING) == 0


def test_an_earlier_studys_conclusion_is_not_this_ones(fault):
    concluded = "Treatment with velmarin appears to be feasible, safe and effective in adults with night cramps."
    assert fault("Introduction", "An earlier trial gave velmarin to 30 adults.", concluded) == inf
    assert fault("Conclusions", concluded) == 0


def test_this_study_in_an_introduction_may_be_one_just_named(fault):
    showed = "This study showed that treated adults had significantly fewer night cramps than untreated ones."
    assert fault("Introduction", "An earlier trial gave quinine to 80 adults.", showed) == inf
    assert fault("Discussion", "An earlier trial gave quinine to 80 adults.", showed) == 0


def test_groups_alike_at_baseline_do_not_pass_as_the_outcome(fault):
    assert fault("Results", "The mean age was 63 years.", ALIKE) > 0
    assert fault("Results", "Cramps were counted in a diary.", ALIKE) == 0


def test_a_piece_of_a_sentence_is_not_quoted(fault):
    assert fault("Results", "velmarin and matching placebo tablets of the second batch were analysed as well.") == inf


def test_a_short_sentence_answers_a_question_but_does_not_pad(article):
    short = "Serum potassium and magnesium did not change."
    assert all(short not in nutgraf.summarize(article, words=words).text for words in range(100, 200, 5))
    assert nutgraf.summarize(article, sentences=1, query="Did potassium change?").text == short
