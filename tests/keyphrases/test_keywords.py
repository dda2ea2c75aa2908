import json
import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import nutgraf
from nutgraf import Document, OptionError
from nutgraf.cli.app import main
from nutgraf.keyphrases.candidates import find_candidates
from nutgraf.keyphrases.features import evidence
from nutgraf.keyphrases.methods import METHODS
from nutgraf.language.assertions import assertions
from nutgraf.language.lemmas import lemma_key, split_lemmas
from nutgraf.render import render

EXAMPLES = Path(__file__).parents[2] / "examples"
ARTICLE = nutgraf.read(EXAMPLES / "article.xml")
RANKERS = [name for name in METHODS if name not in ("combined", "consensus")]


def texts(text, **options):
    return [keyword.text.lower() for keyword in nutgraf.keywords(text, **options)]


def labelled(text):
    return {keyword.text.lower(): keyword.assertion for keyword in nutgraf.keywords(text)}


@pytest.mark.parametrize("method", RANKERS)
def test_asking_for_too_many_gives_the_few_there_are(method):
    found = texts("Aspirin reduces fever. Aspirin thins blood.", top=50, method=method)
    assert sorted(found) == ["aspirin", "blood", "fever"]


def test_order_is_the_same_in_every_process():
    text = "Red kites circle. Grey herons wade. Brown owls hunt. Black swans drift."
    code = f"import nutgraf; print([str(nutgraf.keywords({text!r}, top=3, method=m)) for m in {[*METHODS]}])"
    printed = {
        subprocess.check_output([sys.executable, "-c", code], env=os.environ | {"PYTHONHASHSEED": seed})
        for seed in ("1", "2")
    }
    assert len(printed) == 1


def test_ties_go_to_the_earlier_phrase():
    assert texts("Zinc, iron, copper.", method="rake") == ["zinc", "iron", "copper"]


def test_terms_with_digits_keep_their_case():
    text = (
        "IL-17 drives skin inflammation. Blocking IL-17 eased symptoms. "
        "HbA1c was unchanged, although IL-17 fell and HbA1c was checked monthly."
    )
    assert {"IL-17", "HbA1c"} <= {keyword.text for keyword in nutgraf.keywords(text)}


@pytest.mark.parametrize("method", RANKERS)
@pytest.mark.parametrize("exclude", ["informed consent", ["Informed-Consents"]])
def test_an_excluded_phrase_is_gone_with_its_parts(method, exclude):
    text = (
        "Informed consent was obtained. Informed consent forms were stored. "
        "Liver biopsy confirmed fibrosis. Liver biopsy was repeated."
    )
    found = texts(text, exclude=exclude, method=method)
    assert "liver biopsy" in found
    assert not any("consent" in each for each in found)


def test_excluding_an_abbreviation_excludes_its_long_form():
    assert "chronic kidney disease" in texts(ARTICLE)
    assert not {"chronic kidney disease", "ckd"} & set(texts(ARTICLE, exclude=["CKD"]))


def test_keywords_are_written_forms():
    text = "Coronary arteries narrow with age. Imaging of coronary arteries guides therapy."
    assert "coronary arteries" in texts(text)


def test_a_keyword_keeps_its_negation_and_its_subject():
    text = "The patient denies chest pain. Her mother had breast cancer. Possible pneumonia."
    wanted = {"chest pain": "negated", "breast cancer": "family", "pneumonia": "uncertain"}
    assert wanted.items() <= labelled(text).items()
    assert "chest pain (negated)" in str(nutgraf.keywords(text))


def test_a_warning_or_a_past_illness_is_no_present_finding():
    text = "Return if chest pain develops. History of gout. No change in the cough. Pneumonia cannot be ruled out."
    wanted = {
        "chest pain": "hypothetical",
        "gout": "historical",
        "cough": "affirmed",
        "pneumonia": "uncertain",
    }
    assert wanted.items() <= labelled(text).items()


def test_occurrences_that_differ_are_mixed():
    (fever,) = nutgraf.keywords("No fever on Monday. She now has a fever.")
    assert fever.assertion == "mixed"
    assert [span.assertion for span in fever.spans] == ["negated", "affirmed"]


@pytest.mark.parametrize(("affirmed", "shown"), [(0, "fever (negated)"), (2, "fever (mixed)"), (3, "fever")])
def test_every_view_words_an_assertion_alike(affirmed, shown):
    found = nutgraf.keywords("She has a fever. " * affirmed + "Today she denies fever.")
    assert found[0].assertion == ("mixed" if affirmed else "negated")
    assert str(found) == render(found, "text") == shown
    assert render(found, "markdown").endswith(f"- {shown}")
    assert f">{shown} <small>{affirmed + 1}</small>" in render(found, "html")


@pytest.mark.parametrize("word", ["cGAS", "T6SS", "T6SSs", "S", "AIDS", "RCTs", "mice", "studies", "Crohn's"])
def test_a_word_has_one_key_alone_and_in_a_text(word):
    assert split_lemmas([word], "en")[0].tolist() == [lemma_key(word, "en")]


def test_an_acronym_in_s_is_one_keyword_with_its_plural():
    (found,) = nutgraf.keywords("The T6SS is there. Both T6SSs are there. So is a T6SS.")
    assert (found.text, found.variants) == ("T6SS", ("T6SSs",))


def test_terms_stay_whole_and_never_cross_a_comma():
    found = texts("Type 2 diabetes, vitamin D deficiency and hepatitis B lower quality of life.")
    assert sorted(found) == ["hepatitis b", "quality of life", "type 2 diabetes", "vitamin d deficiency"]


@pytest.mark.parametrize(
    ("text", "term"),
    [
        ("Children lack vitamin A. Vitamin A protects sight.", "vitamin a"),
        ("We grew E. coli in broth. E. coli died.", "e. coli"),
        ("He moved to the U.S. in spring, and the U.S. became home.", "u.s."),
        ("She reports shortness of breath.", "shortness of breath"),
        ("The Food and Drug Administration (FDA) met. The FDA agreed.", "food and drug administration"),
        ("It is written in Visual C++ and runs fast.", "visual c++"),
        ("He has a history of low back pain.", "low back pain"),
        ("She had ductal carcinoma in situ.", "ductal carcinoma in situ"),
    ],
)
def test_a_term_is_not_cut(text, term):
    assert term in {form.lower() for each in nutgraf.keywords(text) for form in (each.text, *each.variants)}


def test_keywords_do_not_nest():
    text = (
        "Hip fracture is common. Hip fractures follow falls. "
        "Chronic obstructive pulmonary disease (COPD) raises hip fracture risk. COPD is treatable."
    )
    found = {keyword.text.lower(): keyword for keyword in nutgraf.keywords(text)}
    assert [each for each in found if "hip" in each or "fracture" in each] == ["hip fracture"]
    assert len(found["hip fracture"].spans) == 3
    (copd,) = (found[each] for each in found if each == "copd" or "pulmonary" in each)
    assert {copd.text, *copd.variants} == {"COPD", "Chronic obstructive pulmonary disease"}
    assert len(copd.spans) == 3


@pytest.mark.parametrize(
    ("text", "counts"),
    [
        ("No prostatitis. The prostate is small.", [1, 1]),
        ("A mouse was fed. The mice were weighed.", [2]),
        ("One SNP was new. All SNPs were typed.", [2]),
        ("He has AIDS. They sent aid.", [1, 1]),
    ],
)
def test_only_forms_of_one_term_are_merged(text, counts):
    assert sorted(len(keyword.spans) for keyword in nutgraf.keywords(text)) == counts


def test_an_abbreviation_is_not_the_word_that_it_spells():
    found = nutgraf.keywords("We assayed catalase (CAT). CAT was low in the cat.", method="pagerank")
    assert (found[0].text, found[0].variants, len(found[0].spans)) == ("catalase", ("CAT",), 3)


@pytest.mark.parametrize("method", RANKERS)
def test_a_species_is_one_keyword_with_its_short_form(method):
    (found,) = nutgraf.keywords("It was Enterococcus faecalis. E. faecalis is here.", method=method)
    assert {found.text, *found.variants} == {"Enterococcus faecalis", "E. faecalis"}


def test_an_abbreviation_is_merged_inside_a_longer_term():
    text = "Endoplasmic reticulum stress is in the endoplasmic reticulum (ER). " + "We saw ER stress. " * 4
    best = nutgraf.keywords(text, method="pagerank")[0]
    assert (best.text, best.variants, len(best.spans)) == ("Endoplasmic reticulum stress", ("ER stress",), 5)


def test_an_initial_that_could_mean_two_genera_is_not_merged():
    found = nutgraf.keywords("We grew Mycoplasma bovis and Mycobacterium bovis. M. bovis is here.", method="pagerank")
    assert {each.text: each.variants for each in found} == dict.fromkeys(
        ["Mycoplasma bovis", "Mycobacterium bovis", "M. bovis"], ()
    )


@pytest.mark.parametrize("method", RANKERS)
@pytest.mark.parametrize(
    "opening",
    [
        "Orla Venn-O'Hara is a pleasant 54-year-old woman who presents with gout.",
        "Patient: VENN-O'HARA, Orla   MRN: 1234\n\nShe has gout.",
        "Thank you for referring Mrs. Orla J. Venn-O'Hara, who has gout.",
    ],
)
def test_a_note_does_not_give_its_patients_name(opening, method):
    found = texts(f"{opening} Orla has a bad knee. Ms Venn-O'Hara takes colchicine.", top=50, method=method)
    assert {"gout", "bad knee", "colchicine"} <= set(found)
    assert not any("orla" in each or "venn" in each or each == "ms" for each in found)


def test_a_disease_keeps_the_name_that_it_shares_with_a_patient():
    assert texts("PMH: Mr Parkinson has Parkinson's disease.", exclude="PMH") == ["parkinson's disease"]


def test_what_stands_beside_a_name_is_kept():
    found = texts("Re: Chest Pain\n\nPatient: Diabetes is stable.\n\nMs Venn COPD is here, with MS.", top=50)
    assert {"chest pain", "diabetes", "copd", "ms"} <= set(found)


def test_abbreviations_may_define_one_another():
    text = "An alpha beta (AB) is an AB cell (ABC). An ABC dye (ABCD) is an ABCD era (ABCDE). The ABCDE is here."
    leaders = find_candidates(nutgraf.analyze(text)).leaders
    assert (leaders >= 0).all()
    assert (leaders[leaders] == leaders).all()
    assert (leaders != np.arange(len(leaders))).any()


def test_news_keeps_its_names():
    assert "orla venn" in texts("Orla Venn, a 54-year-old pilot, won the race. Ms. Venn thanked the crew.")


def test_german_gets_its_own_stop_words_and_a_classic_method():
    found = nutgraf.keywords("Die Studie untersuchte z. B. die Wirkung von Aspirin. Die Wirkung war gering.")
    assert (found.language, found.method, found[0].text) == ("de", "pagerank", "Wirkung")
    assert not {"die", "von"} & {word for keyword in found for word in keyword.text.lower().split()}
    assert {keyword.assertion for keyword in found} == {"unknown"}


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("text", ["", " \n", "...", "It is as it was.", "12 34", "The study."])
def test_text_with_no_keywords_gives_an_empty_list(text, method):
    found = nutgraf.keywords(text, method=method)
    assert found == []
    assert found.note


def test_a_repeated_word_is_no_phrase():
    assert texts("gout " * 50) == ["gout"]


def test_no_bare_generic_words():
    assert not {"study", "patients", "group", "groups", "participants"} & set(texts(ARTICLE, top=500))


def test_the_number_follows_the_diversity_and_not_the_length():
    short, long = ARTICLE.abstract, ARTICLE.text
    count = len(nutgraf.keywords(short))
    assert count < len(nutgraf.keywords(long))
    assert len(nutgraf.keywords("\n\n".join([short] * 20))) == count


@pytest.mark.parametrize("method", METHODS)
def test_spans_index_their_fields(method):
    found = nutgraf.keywords(ARTICLE, method=method, verbs=True)
    for keyword in found:
        written = {getattr(ARTICLE, span.field)[span.start : span.end].lower() for span in keyword.spans}
        assert written == {form.lower() for form in (keyword.text, *keyword.variants)}
    assert {span.field for keyword in found for span in keyword.spans} >= {"abstract", "text"}
    assert [each.score for each in found] == pytest.approx(sorted((each.score for each in found), reverse=True))


def test_spans_have_pages():
    document = Document("Gout hurts.\n\nGout returns.", title="Gout", page_starts=(0, 13))
    assert [(span.field, span.page) for span in nutgraf.keywords(document)[0].spans] == [
        ("title", None),
        ("text", 1),
        ("text", 2),
    ]


def test_a_string_keeps_its_title_and_abstract_in_place():
    text = (
        "Gout in sailors\n\nAbstract\n\nColchicine was given.\n\nIntroduction\n\nGout is old.\n\nMethods\n\nWe asked."
    )
    found = {keyword.text.lower(): keyword for keyword in nutgraf.keywords(text)}
    assert [(span.field, text[span.start : span.end]) for span in found["gout"].spans] == [("text", "Gout")] * 2
    assert {"colchicine", "sailors"} <= found.keys()


@pytest.mark.parametrize(
    "line",
    [
        "\n\nKeywords: zebrafish; podagra\n\n",
        " Key words: zebrafish. Podagra.\n\n",
        "\n\n**Keywords:** zebrafish, podagra\n\n",
        "\n\nIndex Terms—zebrafish, podagra\n\n",
        "\n\nKEYWORDS\n\nzebrafish, podagra\n\nIntroduction\n\n",
    ],
)
def test_the_authors_own_list_is_never_used(line):
    text = f"Gout is painful.{line}Colchicine treats gout."
    for given_as in (text, Document("Gout is old.", abstract=text)):
        found = texts(given_as, top=50)
        assert "colchicine" in found
        assert not {"zebrafish", "podagra"} & set(found)
    assert nutgraf.keywords(replace(ARTICLE, metadata={"keywords": ["sleep"]})) == nutgraf.keywords(ARTICLE)


def test_an_analysis_gives_the_same_as_its_document():
    assert nutgraf.keywords(nutgraf.analyze(ARTICLE)) == nutgraf.keywords(ARTICLE)


PIECES = "gout Gout hip type 2 D of no the (HF) (A1) HF E. é 中 文 IL-6 's , . \n \n\n - [3] Keywords: ran"


@given(st.lists(st.sampled_from(PIECES.split(" ")), max_size=25), st.sampled_from(list(METHODS)), st.booleans())
def test_any_text_gives_traceable_keywords(pieces, method, verbs):
    text = " ".join(pieces)
    for keyword in nutgraf.keywords(text, method=method, verbs=verbs, language="en"):
        assert keyword.text in {" ".join(text[span.start : span.end].split()) for span in keyword.spans}
        assert "," not in keyword.text


@pytest.mark.parametrize(
    "options",
    [{"top": 0}, {"top": 2.5}, {"method": "yake"}, {"exclude": [3]}, {"method": "rake", "model": "a.npz"}],
)
def test_a_wrong_option_is_named(options):
    with pytest.raises(OptionError):
        nutgraf.keywords("Gout hurts.", **options)


def run(capsys, *arguments):
    with pytest.raises(SystemExit) as stop:
        main(["keywords", *map(str, arguments)])
    return stop.value.code, *capsys.readouterr()


def test_the_command_shows_assertions(tmp_path, capsys):
    note = tmp_path / "note.txt"
    note.write_text("Denies chest pain. No fever on Monday. She now has a fever and gout.")
    code, out, _ = run(capsys, note, "--exclude", "gout")
    assert (code, sorted(out.splitlines())) == (
        0,
        ["chest pain (negated)", "fever (mixed)"],
    )
    data = json.loads(run(capsys, note, "--format", "json", "--top", "1")[1])
    assert data == nutgraf.keywords(nutgraf.read(note), top=1).to_dict()
    assert "- chest pain (negated)" in run(capsys, note, "--format", "markdown")[1]


def test_the_command_sends_several_documents_to_batch(tmp_path, capsys):
    for name in "ab":
        (tmp_path / f"{name}.txt").write_text("Gout hurts.")
    code, _, error = run(capsys, tmp_path)
    assert code == 1
    assert "nutgraf batch" in error


def test_a_span_has_the_same_assertion_whatever_else_is_asked():
    text = "No fever (or rash). She has gout. His brother, a teacher, has asthma. Cough: no. Call if pain returns."
    analysis = nutgraf.analyze(text)
    tokens = np.arange(len(analysis.tokens))
    together = assertions(analysis, tokens, tokens + 1)
    assert {"affirmed", "negated", "family", "hypothetical"} <= set(together)
    assert [assertions(analysis, [token], [token + 1])[0] for token in tokens] == together


def test_a_shortlist_keeps_an_abbreviation_with_its_long_form():
    candidates = find_candidates(nutgraf.analyze(ARTICLE))
    assert (candidates.leaders != np.arange(len(candidates))).any()
    for most in range(1, 40):
        listed = np.isin(np.arange(len(candidates)), evidence(candidates, most).phrases)
        assert listed.sum() >= most
        assert (listed == listed[candidates.leaders]).all()
