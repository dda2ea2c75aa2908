"""Keywords under their WordNet hypernyms, as an OWL ontology (Patel, Parikh and Joshi)."""

from itertools import pairwise
from urllib.parse import quote

from rdflib import OWL, RDF, RDFS, SKOS, Graph, Literal, Namespace, URIRef

from nutgraf.keyphrases.keywords import Keyword, Keywords
from nutgraf.language.wordnet import Synset, wordnet
from nutgraf.render.escaping import one_line

FORMAT_VERSION = "1"
NUTGRAF, KEYWORD, SYNSET = (Namespace(f"urn:nutgraf:{name}:") for name in ("schema", "keyword", "wordnet"))


def ontology(keywords: Keywords) -> Graph:
    graph = Graph()
    for prefix, namespace in (("nutgraf", NUTGRAF), ("keyword", KEYWORD), ("wordnet", SYNSET)):
        graph.bind(prefix, namespace)
    graph.add((NUTGRAF.keywords, RDF.type, OWL.Ontology))
    graph.add((NUTGRAF.keywords, OWL.versionInfo, Literal(FORMAT_VERSION)))
    if keywords.title:
        graph.add((NUTGRAF.keywords, RDFS.label, Literal(one_line(keywords.title))))
    for rank, keyword in enumerate(keywords, 1):
        node = KEYWORD[quote(keyword.text.replace(" ", "_"), safe="") + ".v" * (keyword.pos == "verb")]
        graph.add((node, RDFS.label, Literal(keyword.text)))
        for variant in keyword.variants:
            graph.add((node, SKOS.altLabel, Literal(variant)))
        facts = {
            "rank": rank,
            "score": keyword.score,
            "assertion": str(keyword.assertion),
            "pos": keyword.pos,
        }
        for name, value in facts.items():
            graph.add((NUTGRAF[name], RDF.type, OWL.AnnotationProperty))
            graph.add((node, NUTGRAF[name], Literal(value)))
        _place(graph, node, *(_lineage(keyword) if keywords.language == "en" else (False, [])))
    return graph


def _lineage(keyword: Keyword) -> tuple[bool, list[Synset]]:
    # "CAT" means what the text says it does.
    text = max(keyword.text, *keyword.variants, "", key=len) if keyword.text.isupper() else keyword.text
    is_known, synsets = wordnet().lineage(text, keyword.pos == "verb")
    # "Kate Bush" is no kind of shrub.
    is_name = text.rpartition(" ")[2].istitle() or any(each.is_instance for each in synsets[:1])
    return is_known, synsets if is_known or not is_name else []


def _place(graph: Graph, keyword: URIRef, is_known: bool, synsets: list[Synset]) -> None:
    """A known keyword stands under its sense's hypernym, and any other under its head's sense."""
    is_instance = is_known and synsets[0].is_instance
    classes = [each for each in synsets if not each.is_instance]
    nodes = [SYNSET[quote(each.name, safe="")] for each in classes]
    for node, synset in zip(nodes, classes, strict=True):
        graph.add((node, RDF.type, OWL.Class))
        graph.add((node, RDFS.label, Literal(synset.name.rsplit(".", 2)[0].replace("_", " "))))
    nodes.append(OWL.Thing)
    for below, above in pairwise(nodes):
        graph.add((below, RDFS.subClassOf, above))
    graph.add((keyword, RDF.type, OWL.NamedIndividual if is_instance else OWL.Class))
    if is_known and not is_instance:
        graph.add((keyword, OWL.equivalentClass, nodes.pop(0)))
    graph.add((keyword, RDF.type if is_instance else RDFS.subClassOf, nodes[0]))
