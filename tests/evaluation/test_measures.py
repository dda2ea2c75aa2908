import numpy as np
import pytest
from scipy import stats

import nutgraf
from nutgraf.document import Document
from nutgraf.evaluation.data import Example
from nutgraf.evaluation.keywords import gold_phrases, match
from nutgraf.evaluation.measures import Judge, repetition, sentence_lines
from nutgraf.evaluation.oracle import oracle
from nutgraf.evaluation.statistics import compare
from nutgraf.summarizers.budget import Budget

TEXT = "Rain fell all day. The drug lowered pressure. The drug lowered pressure. Nobody came. Costs rose fast."


def test_the_oracle_finds_the_reference_and_stops():
    analysis, reference = nutgraf.analyze(TEXT), "The drug lowered pressure. Costs rose fast."
    assert oracle(analysis, reference, Budget(words=100)).chosen == [1, 4]
    assert oracle(analysis, reference, Budget(words=3)).chosen == [4]
    assert oracle(analysis, reference, Budget(sentences=1)).chosen == [1]
    assert len(oracle(analysis, "", Budget(words=100)).chosen) == 1
    assert oracle(nutgraf.analyze(""), reference, Budget(words=5)).chosen == []


def test_sentiment_is_set_against_the_reference():
    judge = Judge(nutgraf.analyze(TEXT), ["The outcome was good."], stem=True, ascii=False)
    assert [judge(f"It was {word}.")["opposite_polarity"] for word in ("bad", "great", "rain")] == [1, 0, 0]
    assert judge("It was rain.")["subjectivity_squared"] == pytest.approx(0.6**2)
    assert judge(TEXT)["source_cosine"] == pytest.approx(1)
    assert judge("Zebras.")["source_cosine"] == 0


def test_sentiment_is_for_english_alone():
    judge = Judge(nutgraf.analyze("Die Wirkung war gut.", language="de"), ["Gut."], stem=True, ascii=False)
    assert "opposite_polarity" not in judge("Die Wirkung war gut.")


def test_repetition():
    assert [repetition(text) for text in ("a b c d", "a b c\na b c", "")] == [0, 0.25, 0]


def test_sentence_lines_keep_every_word_and_line_end():
    text = "Dr. Lee saw it [3]. It grew.\na line with no stop\nand another"
    assert sentence_lines(text, "en") == text.replace(". It", ".\nIt")


def test_keyphrases_match_by_stem_once_each():
    stems = (("hip fractur",), ("real-time qualiti of servic", "servic qualiti"))
    phrases = ("hip fracture", "real-time quality of service", "Hip Fractures", "absent")
    gold = gold_phrases(Example("", (Document(""),), keyphrases=phrases, keyphrase_stems=stems))
    found = ["Hip fractures", "hip", "service quality", "hip fracture"]
    assert vars(match(found, gold)) == pytest.approx({"precision": 2 / 4, "recall": 2 / 3, "f1": 4 / 7})
    assert match(found, gold, 10).precision == 0.2
    assert match(found, gold, 2).recall == 1 / 3
    assert match([], gold).f1 == 0


def test_statistics_agree_with_scipy():
    random = np.random.default_rng(1)
    base = random.normal(size=200)
    better = base + random.normal(0.01, 0.1, 200)
    scores = {name: [{"x": each} for each in values] for name, values in (("base", base), ("better", better))}
    found = compare(scores, "base")["better"]["x"]
    assert (found.mean, found.median, found.deviation) == pytest.approx(
        (better.mean(), np.median(better), better.std(ddof=1))
    )
    assert (found.low, found.high) == pytest.approx(stats.ttest_1samp(better, 0).confidence_interval(), abs=0.02)
    assert found.p == pytest.approx(stats.ttest_rel(better, base).pvalue, abs=0.03)
    assert found == compare(scores, "base")["better"]["x"]


def test_a_measure_that_some_documents_lack():
    rows = [{"x": 1.0, "y": 2.0}, {"x": 3.0}]
    found = compare({"a": rows, "b": rows}, "a")
    assert (found["b"]["y"].count, found["b"]["y"].mean, found["b"]["y"].low) == (1, 2, 2)
    assert (found["b"]["x"].difference, found["b"]["x"].p, found["a"]["x"].p) == (0, 1, None)
