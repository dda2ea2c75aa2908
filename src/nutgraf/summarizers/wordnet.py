"""Sentences that cover the weightiest WordNet concepts (Patel, Parikh and Joshi)."""

from heapq import heapify, heappop, heappush

import numpy as np

from nutgraf.language.analysis import Analysis
from nutgraf.language.bag import Bag
from nutgraf.language.concepts import find_concepts
from nutgraf.language.degrees import degree_over_frequency
from nutgraf.summarizers.budget import Budget
from nutgraf.summarizers.selection import Filler, Selection


def wordnet(analysis: Analysis, budget: Budget) -> Selection:
    """Repeatedly take the sentence that adds most weight of concepts not yet covered, for its length."""
    content, sentences = analysis.content, analysis.sentences
    concepts = find_concepts(analysis, content)[analysis.terms]
    joined = analysis.tokens.marks == 0
    joined[analysis.first_tokens[sentences.lengths > 0]] = False
    ratios = degree_over_frequency(concepts, content, joined)
    bag = Bag.count(analysis.sentence_of_token[content], concepts[content], (len(sentences), len(ratios)))
    weights = ratios * np.log(np.maximum(bag.column_sums(bag.values), 1))
    costs = np.maximum(sentences.words, 1) if budget.words < np.inf else np.ones(len(sentences))
    scores = bag.row_sums(weights[bag.columns]) / costs

    filler, bounds = Filler(analysis, budget), bag.row_bounds().tolist()
    uncovered, columns = weights.tolist(), bag.columns.tolist()
    # Gains only fall, so a sentence's gain is worked out again only when it comes to the top.
    prose = sentences.prose.nonzero()[0]
    queue = list(zip((-scores[prose] - 1e-9).tolist(), prose.tolist(), strict=True))
    heapify(queue)
    while queue and not filler.is_full:
        _, sentence = heappop(queue)
        if not filler.fits(sentence):
            continue
        own = columns[bounds[sentence] : bounds[sentence + 1]]
        entry = -sum(uncovered[concept] for concept in own) / costs.item(sentence), sentence
        if queue and entry > queue[0]:
            heappush(queue, entry)
        elif filler.take(sentence):
            for concept in own:
                uncovered[concept] = 0.0
    return filler.finish(scores)
