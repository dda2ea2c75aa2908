import json
import os
import subprocess
import sys
import textwrap
from dataclasses import FrozenInstanceError, replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from threadpoolctl import threadpool_info, threadpool_limits

import nutgraf
from nutgraf.summarizers.methods import METHODS

every_method = pytest.mark.parametrize("method", METHODS)
PIECES = [*"aB1 .\n?(),-患。", " [3]", "Fever fell. ", "However, insulin rose", "\n\n", " the ", "Funding", "Methods"]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=40).map("".join)


@every_method
@given(TEXTS, st.integers(1, 12))
def test_any_text_keeps_to_its_words(method, text, words):
    summary = nutgraf.summarize(text, words=words, method=method, language="en")
    assert len(summary.text.split()) <= words
    assert bool(summary.sentences) == any(map(str.isalnum, text.replace(" [3]", ""))) or " [3]" in text
    starts = [sentence.start for sentence in summary.sentences]
    assert starts == sorted(set(starts))
    for sentence in summary.sentences:
        written = "".join(text[sentence.start : sentence.end].split())
        assert "".join(sentence.text.split()).replace("[3]", "") == written.replace("[3]", "")


@every_method
def test_lengths(article, method):
    assert 125 <= len(nutgraf.summarize(article, words=150, method=method).text.split()) <= 150
    for count in (1, 4, 30):
        assert len(nutgraf.summarize(article, sentences=count, method=method).sentences) == count
    share = len(nutgraf.summarize(article, ratio=0.3, method=method).text.split()) / len(article.text.split())
    assert 0.25 <= share <= 0.305


@every_method
def test_a_sentence_is_never_taken_twice(method):
    text = "He takes aspirin daily. " * 5 + "The rash has cleared."
    assert len(nutgraf.summarize(text, sentences=4, method=method).sentences) == 2


@every_method
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_wrapped_text_gives_the_same_summary(article, method, newline):
    wrapped = "\n\n".join(textwrap.fill(p, 64, break_on_hyphens=False) for p in article.text.split("\n\n"))
    texts = article.text, wrapped.replace("\n", newline)
    assert len({nutgraf.summarize(text, words=100, method=method).text for text in texts}) == 1


@every_method
def test_short_texts(method):
    clinic = "The clinic opened in March. The clinic treats asthma. Asthma visits doubled. Staff were hired."
    assert [s.cut for s in nutgraf.summarize(clinic, ratio=0.2, method=method).sentences] == [False]
    for terse in (
        "No fever. Denies chest pain. Allergic to penicillin.",
        "Seen for a cough.\nALLERGIC TO PENICILLIN.\nDO NOT RESUSCITATE.",
    ):
        assert len(nutgraf.summarize(terse, ratio=1.0, method=method).sentences) == 3
        assert len(nutgraf.summarize(terse, ratio=0.01, method=method).sentences) == 1
    assert (
        "ferry"
        in nutgraf.summarize("Harbour notice\nThe ferry will not sail\n\ttoday because of fog", method=method).text
    )


@every_method
@pytest.mark.parametrize("text", ["", " \n", "... ?", []])
def test_empty_text_says_so(method, text):
    summary = nutgraf.summarize(text, method=method)
    assert (summary.text, summary.sentences) == ("", ())
    assert "no words" in summary.note


@every_method
def test_text_without_spaces_is_ranked(method):
    summary = nutgraf.summarize("患者入院三天。患者体温已经正常。医生建议患者继续服药。", sentences=2, method=method)
    assert len(summary.sentences) == 2


def test_the_best_sentence_is_cut_at_a_word():
    text = "Insulin [4] lowers blood glucose within minutes."
    (sentence,) = nutgraf.summarize(text, words=3).sentences
    assert (sentence.text, text[: sentence.end], sentence.cut) == ("Insulin lowers blood", text[:24], True)


def test_lexrank_weighs_its_edges():
    text = (
        "Parking opens at nine. Insulin needs cold storage. Glucose rises after meals. Exercise burns fat. "
        "Insulin and exercise both lower glucose."
    )
    assert nutgraf.summarize(text, sentences=1, method="lexrank").text == text.rpartition(". ")[2]


def test_ties_go_to_the_earlier_sentence():
    assert (
        nutgraf.summarize("Kites circle. Herons wade. Owls hunt.", sentences=1, method="textrank").text
        == "Kites circle."
    )


def test_the_abstract_is_not_used(article):
    assert nutgraf.summarize(replace(article, abstract="Potassium and magnesium.")) == nutgraf.summarize(article)


def test_the_result(article):
    summary = nutgraf.summarize(nutgraf.analyze(article), words=120)
    assert summary == nutgraf.summarize(article, words=120)
    assert [each[:2] for each in summary.scores] == [(s.start, s.end) for s in nutgraf.sentences(article)]
    assert all(s.section.start <= s.start < s.end <= s.section.end for s in summary.sentences)
    assert json.loads(json.dumps(summary.to_dict()))["sentences"][0]["source"] == article.source
    with pytest.raises(FrozenInstanceError):
        summary.text = ""


@every_method
def test_a_set_names_its_sources_and_repeats_nothing(method):
    texts = ["Aspirin lowers fever. It also thins blood.", "", "Aspirin lowers fever. Children must avoid aspirin."]
    summary = nutgraf.summarize(texts, sentences=3, method=method)
    assert len({s.text for s in summary.sentences}) == 3
    assert all(texts[s.document][s.start : s.end] == s.text for s in summary.sentences)
    assert {s.source for s in summary.sentences} == {"text 1", "text 3"}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"words": 0}, "1 or more"),
        ({"sentences": 2.5}, "whole number"),
        ({"ratio": 8}, "at most 1"),
        ({"ratio": float("nan")}, "at most 1"),
        ({"words": 5, "ratio": 0.1}, "one way"),
        ({"language": 5}, "Unknown language"),
        ({"model": 5}, "no such model"),
        ({"query": ["a"]}, "one string"),
        ({"method": "lsa"}, "Choose one of: auto, textrank"),
        ({"method": "lsa-50-lead"}, "Unknown summary method 'lsa'"),
        ({"method": "lead", "model": "x.npz"}, "uses no model"),
        ({"model": "absent.npz"}, "no such model"),
        ({"model": __file__}, "not a whole Nutgraf model"),
        ({"model": __file__, "method": "wordrank"}, "word2vec"),
    ],
)
def test_mistakes_get_a_clear_message(options, message):
    with pytest.raises(nutgraf.NutgrafError, match=message):
        nutgraf.summarize("Some text.", **options)


def test_scores_do_not_depend_on_blas_threads_and_the_setting_is_restored(article):
    results = []
    for threads in (1, 2):
        with threadpool_limits(threads, "blas"):
            before = threadpool_info()
            results.append((nutgraf.summarize(article), nutgraf.brief(article), nutgraf.keywords(article)))
            assert threadpool_info() == before
    assert results[0] == results[1]


def test_a_path_is_not_text(tmp_path):
    with pytest.raises(nutgraf.OptionError, match=r"nutgraf\.read"):
        nutgraf.summarize(tmp_path)


def test_a_fresh_process_with_no_home_or_network_agrees(article, tmp_path):
    program = (
        "import socket, sys; socket.socket = None; import nutgraf;"
        "print(nutgraf.summarize(nutgraf.read(sys.argv[1])).text);"
        "assert not {'scipy', 'polars', 'jinja2', 'nltk', 'trafilatura'} & set(sys.modules)"
    )
    environment = os.environ | {"HOME": str(tmp_path), "PYTHONHASHSEED": "7"}
    done = subprocess.run(
        [sys.executable, "-c", program, article.source], env=environment, capture_output=True, text=True
    )
    assert (done.stdout.strip(), done.stderr) == (nutgraf.summarize(article).text, "")
