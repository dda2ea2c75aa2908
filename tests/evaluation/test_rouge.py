import importlib.util
import json
import subprocess
from itertools import product
from pathlib import Path
from shutil import which

import pytest
from hypothesis import given
from hypothesis import strategies as st
from nltk.stem.porter import PorterStemmer
from rouge_score.rouge_scorer import RougeScorer

import nutgraf
from nutgraf.evaluation.rouge import words

FOUR = ["rouge1", "rouge2", "rougeL", "rougeLsum"]
# Few distinct words make many equally long subsequences, where implementations part ways.
WORDS = "a the was runs running dying skies generously 0.05 IL-6 naïve µg K Crohn's \n \n".split(" ")
texts = st.lists(st.sampled_from(WORDS), max_size=90).map(lambda some: " ".join(["the", *some]))
ARTICLE = nutgraf.read(Path(__file__).parents[2] / "examples" / "article.xml")
SENTENCES = [each.text for each in nutgraf.sentences(ARTICLE)]
REAL_PAIRS = [("\n".join(SENTENCES[start::4]), ARTICLE.abstract) for start in range(4)]


def assert_same(ours, theirs):
    for name in FOUR:
        assert list(vars(ours[name]).values()) == pytest.approx(list(theirs[name]), abs=1e-9), name


@given(texts, texts, st.booleans())
def test_agrees_with_rouge_score(candidate, reference, stem):
    theirs = RougeScorer(FOUR, use_stemmer=stem).score(reference, candidate)
    assert_same(nutgraf.rouge(candidate, reference, stem=stem, ascii=True), theirs)


def test_several_references_agree_with_rouge_score_on_prose():
    (candidate, abstract), *others = REAL_PAIRS
    references = [abstract, *(text for text, _ in others)]
    theirs = RougeScorer(FOUR, use_stemmer=True).score_multi(references, candidate)
    assert_same(nutgraf.rouge(candidate, references, ascii=True), theirs)


def test_su4_agrees_with_the_perl_script():
    if not which("perl") or subprocess.run(["perl", "-MXML::Parser", "-e1"], capture_output=True).returncode:
        pytest.skip("needs Perl with libxml-parser-perl")
    spec = importlib.util.spec_from_file_location("perl_rouge", Path(__file__).with_name("perl_rouge.py"))
    spec.loader.exec_module(perl := importlib.util.module_from_spec(spec))
    pairs = [*REAL_PAIRS, ("a b a\nb a", "a a b c"), ("one two", "two one")]
    for pair, theirs in zip(pairs, perl.perl_su4(pairs), strict=True):
        ours = nutgraf.rouge(*pair, stem=False, ascii=True)["rougeSU4"]
        assert [ours.precision, ours.recall] == pytest.approx(theirs, abs=5.1e-6)


def test_stems_are_nltks():
    roots = "a ag ax di ey how inn it new on play proc rev sk spr troubl us gener contro geo hop".split()
    ends = "- s e es ed ied ies ing y ly ally bly fully logy ful ness er ll ation ement ved kking".split()
    made = ["".join(parts).replace("-", "") for parts in product(roots, ends, ends)]
    stem = PorterStemmer().stem
    assert words(" ".join(made)) == [stem(word) if len(word) > 3 else word for word in made]


def test_su4_by_hand():
    # Of a, b, ab, ac, bc and a, c, ac, ab, cb, three are shared.
    assert nutgraf.rouge("a b c", "a c b")["rougeSU4"].f1 == pytest.approx(0.6)


def test_whole_text_and_summary_level_lcs_are_told_apart():
    scores = nutgraf.rouge("A cat slept.\nThe dog ran.", "The dog ran.\nA cat slept.")
    assert (scores["rougeL"].f1, scores["rougeLsum"].f1) == (0.5, 1.0)
    assert "ROUGE-L (whole text)" in scores._repr_html_()


@pytest.mark.parametrize("text", ["Ο ασθενής ανάρρωσε γρήγορα.", "रोगी जल्दी ठीक हो गया।", "患者很快康复了。"])
def test_other_scripts_count_unless_ascii_is_asked_for(text):
    assert {score.f1 for score in nutgraf.rouge(text, text).values()} == {1.0}
    with pytest.warns(UserWarning, match="No tokens remain"):
        scores = nutgraf.rouge(text, text, ascii=True)
    assert scores["rouge1"].f1 == 0
    assert "tokens:ascii" in scores.signature


def test_tokens_outside_ascii():
    assert nutgraf.rouge("रोगी", "रोग")["rouge1"].f1 == 0
    assert nutgraf.rouge("患者康复", "患者死亡")["rouge1"].f1 == 0.5
    assert nutgraf.rouge("Café ﬁlter, double‑blind 0.5", "cafe\u0301 filter double-blind 0.5")["rougeL"].f1 == 1


def test_empty_text_scores_zero_and_the_result_is_json():
    scores = json.loads(json.dumps(nutgraf.rouge("", "Some words.").to_dict()))
    assert scores == {name: {"precision": 0, "recall": 0, "f1": 0} for name in [*FOUR, "rougeSU4"]}


@pytest.mark.parametrize("arguments", [("text", []), (None, "text"), ("text", None), ("text", [1])])
def test_what_is_not_text_is_refused(arguments):
    with pytest.raises(nutgraf.OptionError):
        nutgraf.rouge(*arguments)
