"""Paragraph extraction (Salton, Singhal, Mitra and Buckley, 1997): three paths through a map of links."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from nutgraf.language.analysis import Analysis
from nutgraf.language.arrays import Floats, Ints, factorize
from nutgraf.language.bag import Bag
from nutgraf.summarizers.budget import Budget
from nutgraf.summarizers.selection import Filler, Selection, Summarizer, ranked

LINKS_PER_PARAGRAPH = 1.5
SHORT_RANGE = 5
REACH = 256  # paragraphs further apart are not compared, which keeps a book linear
_MOST_LINKS_A_BLOCK = 4096


@dataclass(frozen=True)
class LinkMap:
    """Links run forward, and the strongest comes first."""

    sources: Ints
    targets: Ints
    words: Floats  # of each paragraph

    @property
    def bushiness(self) -> Ints:
        return np.bincount(np.append(self.sources, self.targets), minlength=len(self.words))


def bushy(links: LinkMap) -> list[int]:
    """The paragraphs with most links first."""
    order: list[int] = (-links.bushiness).argsort(kind="stable").tolist()
    return order


def depth_first(links: LinkMap) -> Iterator[int]:
    """From a bushy paragraph along the strongest link forward; at a dead end, from the next bushy one."""
    forward: dict[int, list[int]] = {}
    for source, target in zip(links.sources.tolist(), links.targets.tolist(), strict=True):
        forward.setdefault(source, []).append(target)
    seen: set[int] = set()
    for start in bushy(links):
        paragraph: int | None = start
        while paragraph is not None and paragraph not in seen:
            seen.add(paragraph)
            yield paragraph
            paragraph = next((target for target in forward.get(paragraph, ()) if target not in seen), None)


def segmented_bushy(links: LinkMap) -> list[int]:
    """Cut where no short link crosses. Segments take turns by their size, each with its bushiest paragraph."""
    count, is_short = len(links.words), links.targets - links.sources <= SHORT_RANGE
    opened, closed = (np.bincount(ends[is_short], minlength=count) for ends in (links.sources, links.targets))
    segments = np.append(0, ((opened - closed).cumsum() == 0).cumsum()[:-1])
    order = np.lexsort((-links.bushiness, segments))
    turn = np.arange(count) - segments.searchsorted(segments)
    # Sainte-Laguë's rule for seats: shares are fair wherever the budget ends.
    priority = (2 * turn + 1) / np.bincount(segments, links.words)[segments]
    path: list[int] = order[priority.argsort(kind="stable")].tolist()
    return path


def along(path: Callable[[LinkMap], Iterable[int]]) -> Summarizer:
    def summarize(analysis: Analysis, budget: Budget) -> Selection:
        prose = analysis.sentences.prose.nonzero()[0]
        filler, scores = Filler(analysis, budget), np.zeros(len(analysis.sentences))
        if len(prose):
            paragraph, links = link_map(analysis)
            scores[prose] = links.bushiness[paragraph]
            bounds = paragraph.searchsorted(np.arange(len(links.words) + 1)).tolist()
            for number in path(links):
                for sentence in prose[bounds[number] : bounds[number + 1]].tolist():
                    if filler.is_full or not filler.fits(sentence):
                        break
                    filler.take(sentence)
            filler.offer(ranked(analysis, scores).tolist())
        return filler.finish(scores)

    return summarize


def link_map(analysis: Analysis) -> tuple[Ints, LinkMap]:
    """The paragraph of each prose sentence, and the most similar pairs by TF-IDF cosine."""
    sentences = analysis.sentences
    paragraph = factorize(sentences.paragraphs[sentences.prose])[1]
    if paragraph[-1] < 2:  # no paragraphs to speak of, so each sentence serves as one
        paragraph = np.arange(len(paragraph))
    count = int(paragraph[-1]) + 1
    rows = paragraph[(sentences.prose.cumsum() - 1)[analysis.sentence_of_token[analysis.content]]]
    bag = Bag.count(rows, analysis.terms[analysis.content], (count, len(analysis.term_keys)))
    sources, targets = _most_similar(bag.weighted(analysis.idf).unit_rows(), int(LINKS_PER_PARAGRAPH * count))
    return paragraph, LinkMap(sources, targets, np.bincount(paragraph, sentences.words[sentences.prose]).astype(float))


def _most_similar(bag: Bag, wanted: int) -> tuple[Ints, Ints]:
    matrix, found = bag.to_scipy(), []
    for start in range(0, bag.shape[0], REACH):
        product = (matrix[start : start + REACH] @ matrix[start : start + 2 * REACH].T).toarray()
        band = np.tril(np.triu(product, 1), REACH).astype(np.float32)
        sources, targets = band.nonzero()
        best = _strongest(band[sources, targets], min(wanted, _MOST_LINKS_A_BLOCK))
        found.append((sources[best] + start, targets[best] + start, band[sources[best], targets[best]]))
    sources, targets, cosines = (np.concatenate(column) for column in zip(*found, strict=True))
    best = _strongest(cosines, wanted)
    return sources[best], targets[best]


def _strongest(cosines: Floats, wanted: int) -> Ints:
    """Their places, the strongest first, and ties in their order."""
    weakest = np.partition(cosines, -wanted)[-wanted] if len(cosines) > wanted else 0
    strong = (cosines >= weakest).nonzero()[0]
    return strong[(-cosines[strong]).argsort(kind="stable")[:wanted]]
