"""Each classic method against a plain version of its formula."""

from collections import Counter
from itertools import combinations, pairwise, product
from math import log
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rdflib import OWL, RDFS, Graph

import nutgraf
from nutgraf.keyphrases.forms import FORMS, reduced_forms
from nutgraf.language import concepts
from nutgraf.language.idf import shipped_idf
from nutgraf.language.lemmas import lemma_key, split_lemmas
from nutgraf.language.pipeline import tokenize
from nutgraf.language.wordnet import wordnet
from nutgraf.render import render

ARTICLE = nutgraf.read(Path(__file__).parents[2] / "examples" / "article.xml")
SENTENCES = [["liver", "biopsy"], ["liver", "enzyme", "assay"], ["kidney", "biopsy"], ["liver", "biopsy"]]
TEXT = " ".join(f"The {' '.join(words)}." for words in SENTENCES)
COUNTS = Counter(word for words in SENTENCES for word in words)
PHRASES = Counter(map(" ".join, SENTENCES))


def scores(text, method, **options):
    return {each.text: each.score for each in nutgraf.keywords(text, method=method, language="en", **options)}


def dense_pagerank(pairs, restart):
    words = list(COUNTS)
    weights = np.zeros((len(words), len(words)))
    for a, b in pairs:
        weights[[words.index(a), words.index(b)], [words.index(b), words.index(a)]] += 1
    ranks = restart = np.array(restart) / sum(restart)
    for _ in range(200):
        ranks = 0.15 * restart + 0.85 * weights @ (ranks / weights.sum(axis=0))
    return dict(zip(words, ranks, strict=True))


def degree_ratio(word):
    return sum(len(words) for words in SENTENCES if word in words) / COUNTS[word]


def test_rake():
    wanted = {phrase: sum(map(degree_ratio, phrase.split())) for phrase in PHRASES}
    assert scores(TEXT, "rake") == pytest.approx(wanted)


def test_textrank():
    ranks = dense_pagerank({pair for words in SENTENCES for pair in pairwise(words)}, [1] * 5)
    assert scores(TEXT, "textrank") == pytest.approx({each: sum(map(ranks.get, each.split())) for each in PHRASES})


def test_pagerank():
    restart = shipped_idf()(tokenize(" ".join(COUNTS), "en").stems) * list(COUNTS.values())
    ranks = dense_pagerank([pair for words in SENTENCES for pair in combinations(words, 2)], restart)
    wanted = {each: n * sum(ranks[word] / COUNTS[word] for word in each.split()) for each, n in PHRASES.items()}
    assert scores(TEXT, "pagerank") == pytest.approx(wanted)


def test_wordnet_scores():
    chances = {"liver biopsy": 2 / 3, "liver enzyme assay": 1 / 3, "kidney biopsy": 1}
    wanted = {
        phrase: sum(map(degree_ratio, phrase.split())) * (1 + log(count)) * chances[phrase]
        for phrase, count in PHRASES.items()
    }
    assert scores(TEXT, "wordnet") == pytest.approx(wanted)


def test_synonyms_merge_only_in_sentences_that_are_alike():
    alike = nutgraf.keywords("The car hit the wall. The automobile hit the wall. A car.", method="wordnet")
    assert {each.text: each.variants for each in alike} == {"car": ("automobile",), "wall": ()}
    apart = "The car hit a wall near the river bridge. My uncle sold his automobile to a dealer in spring."
    assert {"car", "automobile"} <= scores(apart, "wordnet", top=20).keys()


def test_verbs_come_on_request():
    assert {each.pos for each in nutgraf.keywords(ARTICLE, method="wordnet")} == {"noun"}
    found = nutgraf.keywords(ARTICLE, method="wordnet", verbs=True, top=9)
    assert Counter(each.pos for each in found) == {"noun": 6, "verb": 3}


NOUNS = "car automobile vehicle truck dog canine puppy doctor physician surgeon wall river".split()


@given(st.lists(st.lists(st.sampled_from(NOUNS), min_size=1, max_size=5), min_size=1, max_size=6))
def test_concepts_follow_the_dense_soft_cosine(sentences):
    analysis = nutgraf.analyze(" ".join(f"The {', the '.join(words)}." for words in sentences), language="en")
    senses = [set(row) - {0} for row in concepts.term_senses(analysis).tolist()]
    above = [set(wordnet().hypernyms[list(each)].ravel().tolist()) for each in senses]
    likeness = np.eye(len(senses))
    for a, b in product(range(len(senses)), repeat=2):
        if senses[a] & senses[b] or senses[a] & above[b] or above[a] & senses[b]:
            likeness[a, b] = 1 if senses[a] & senses[b] else 0.5
    counts = analysis.bag.to_scipy().toarray()
    products = counts @ likeness @ counts.T
    alike = 4 * products**2 > np.outer(products.diagonal(), products.diagonal())
    np.fill_diagonal(alike, False)
    mergeable = (counts.T @ alike @ counts) * likeness > 0

    terms = analysis.terms[analysis.content].tolist()
    heads: dict[int, int] = {}
    for term, _ in Counter(terms).most_common():
        heads[term] = next((head for head in heads if heads[head] == head and mergeable[head, term]), term)
    found = concepts.find_concepts(analysis, analysis.content)
    assert {term: found[term] for term in heads} == heads


def test_concepts_are_pooled_over_blocks():
    filler = "It is so. " * concepts.BLOCK
    text = f"The doctor came. The physician came. {filler} The car hit it. The automobile hit it."
    found = nutgraf.keywords(text, method="wordnet")
    assert {each.text: each.variants for each in found} == {"doctor": ("physician",), "car": ("automobile",)}


def test_the_wordnet_summary_covers_a_concept_once():
    text = (
        "The doctor examined the infant. The physician examined the baby. The doctor examined the baby. "
        "Rain flooded the valley. Rain flooded the valley farms."
    )
    chosen = [each.text for each in nutgraf.summarize(text, sentences=2, method="wordnet").sentences]
    assert chosen == ["The doctor examined the infant.", "Rain flooded the valley."]


def test_combined_is_the_union_and_consensus_the_intersection():
    forms = reduced_forms(nutgraf.analyze(ARTICLE))
    *fixed, united = ({each.text for each in found} for found in forms.lists.values())
    assert [len(each) for each in fixed] == [10, 10, 10]
    assert fixed[0] == scores(ARTICLE, "pagerank").keys()
    assert set.union(*fixed) == united == scores(ARTICLE, "combined").keys()
    assert set.intersection(*fixed) == scores(ARTICLE, "consensus").keys()
    assert len(nutgraf.keywords(ARTICLE, method="combined", top=4)) == 4


def test_reduced_forms():
    analysis = nutgraf.analyze(ARTICLE)
    forms = reduced_forms(analysis, share=2 / 3, second="bm25")
    wanted = [nutgraf.summarize(analysis, ratio=2 / 3, method=name).text for name in ("frequency", "bm25")]
    assert list(forms.summaries.values()) == wanted
    table = np.array([[forms.similarities[a][b] for b in FORMS] for a in FORMS])
    assert table == pytest.approx(table.T)
    assert table.diagonal() == pytest.approx(1)
    assert table[0, 1] > reduced_forms(analysis, share=0.1).similarities["text"][FORMS[1]] > 0
    assert reduced_forms(nutgraf.analyze("")).similarities["text"]["combined_keywords"] == 0


def test_the_hierarchy_can_be_read_back_and_queried():
    text = 'No pneumonia. She has chronic asthma, a dog and "velmarin". She met Kate Bush in Paris.'
    graph = Graph().parse(data=render(nutgraf.keywords(text, top=20), "turtle"), format="turtle")
    query = """SELECT ?label ?assertion WHERE {
        ?keyword rdfs:label ?label; nutgraf:assertion ?assertion; (a|rdfs:subClassOf)+ [rdfs:label "%s"] }"""

    def under(label):
        return {(str(row.label), str(row.assertion)) for row in graph.query(query % label)}

    assert under("disease") == {("pneumonia", "negated"), ("chronic asthma", "affirmed")}
    assert under("capital") == {("Paris", "affirmed")}
    roots = {str(graph.value(each, RDFS.label)) for each in graph.subjects(RDFS.subClassOf, OWL.Thing)}
    assert roots == {"entity", "velmarin", "Kate Bush"}


def test_one_word_has_the_key_that_arrays_give_it():
    words = "Arteries viruses virus AIDS aid SNPs mice Crohn's Crohn’s eyes is IL6 café A Bayes".split()
    assert [lemma_key(word, "en") for word in words] == split_lemmas(words, "en")[0].tolist()
