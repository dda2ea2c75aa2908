from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import nutgraf
from nutgraf.language import lexicon
from nutgraf.language.pipeline import tokenize
from nutgraf.language.tagger import Tag, tag
from nutgraf.language.tokens import scan
from nutgraf.language.vectors import Vectors, shipped_vectors


def test_terms_are_single_tokens():
    text = "IL-17, HbA1c and COVID-19 (p<0.05) in Crohn's disease; 1,200 mg/day - done."
    expected = "IL-17 HbA1c and COVID-19 p 0.05 in Crohn's disease 1,200 mg day done".split()
    found = scan(text)
    assert found.forms == expected == [text[a:b] for a, b in zip(found.starts, found.ends, strict=True)]


def test_unspaced_text_has_a_token_for_each_character():
    assert scan("用HbA1c测定。").forms == ["用", "HbA1c", "测", "定"]


def test_blocks_give_the_same_tokens(monkeypatch, article):
    whole = nutgraf.analyze(article)
    monkeypatch.setattr("nutgraf.language.pipeline._BLOCK", 7)
    blocked = nutgraf.analyze(article)
    assert all(map(np.array_equal, vars(whole.tokens).values(), vars(blocked.tokens).values()))
    assert np.array_equal(whole.word_starts, blocked.word_starts)


def test_inflections_share_a_term():
    assert len(nutgraf.analyze("Artery arteries ARTERIES", language="en").term_keys) == 1
    assert len(nutgraf.analyze("Wirkung Wirkungen", language="de").term_keys) == 1


def test_abbreviations_are_not_citations():
    text = "Chronic kidney disease (CKD) is common in older adults (Delta et al., 2011) with low quality of life (QoL)."
    found = [each[:2] for each in nutgraf.analyze(text).abbreviations]
    assert found == [("CKD", "Chronic kidney disease"), ("QoL", "quality of life")]


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Pt c/o SOB, nil CP. Ramipril 5 mg po od. Bisoprolol 2.5 mg od.", "en"),
        ("No fever. Denies chest pain. Allergic to penicillin.", "en"),
        ("Die Studie untersuchte z. B. die Wirkung von Aspirin. Die Wirkung war gering.", "de"),
        ("Los pacientes recibieron aspirina durante dos semanas y la fiebre bajó.", "es"),
        ("Le patient a été admis pour une douleur dans la poitrine.", "fr"),
        ("Пациент поступил с болью в груди.", "ru"),
        ("患者入院三天。体温已经正常。", "zh"),
    ],
)
def test_language_is_detected(text, language):
    assert nutgraf.analyze(text).language == language


def test_language_may_be_named():
    assert nutgraf.analyze("Aspirin", language="German").language == "de"
    with pytest.raises(nutgraf.OptionError, match="Unknown language"):
        nutgraf.analyze("Aspirin", language="klingon")


def test_tags_follow_the_context():
    tags = nutgraf.analyze("The results show that high doses result in severe damage.").tags
    assert [tags[i] for i in (1, 2, 4, 5, 6)] == [Tag.NOUN, Tag.VERB, Tag.ADJECTIVE, Tag.NOUN, Tag.VERB]


def test_related_words_have_near_vectors():
    insulin, glucose, femur, unknown = shipped_vectors()(tokenize("insulin glucose femur qqzzx", "en").stems)
    assert insulin @ glucose > insulin @ femur + 0.3
    assert not unknown.any()


@pytest.mark.parametrize("name", ["own.txt", "own.bin"])
def test_word2vec_files_are_read(tmp_path, name):
    rows = {"arteries": [3, 4], "artery": [1, 0], "vein": [0, 2]}
    pack = (lambda v: np.float32(v).tobytes()) if name.endswith("bin") else lambda v: f"{v[0]} {v[1]}".encode()
    (tmp_path / name).write_bytes(b"3 2\n" + b"".join(f"{w} ".encode() + pack(v) + b"\n" for w, v in rows.items()))
    found = Vectors.load(tmp_path / name)(tokenize("artery veins", "en").stems)
    assert found == pytest.approx(np.array([[0.6, 0.8], [0, 1]]), abs=0.01)


def test_the_word_cache_is_bounded_and_safe_in_threads(monkeypatch, article):
    expected = nutgraf.summarize(article)
    monkeypatch.setattr(lexicon, "_MOST_FORMS", 50)
    lexicon.lexicon("en").clear()
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(nutgraf.summarize, [article] * 12)) == [expected] * 12
    assert len(lexicon.lexicon("en")) <= 54


def test_some_tokens_are_tagged_as_they_are_among_all(article):
    analysis = nutgraf.analyze(article)
    some = np.arange(0, len(analysis.tokens), 3)
    assert (tag(analysis.tokens, analysis.sentences.lengths, "en", some) == analysis.tags[some]).all()
