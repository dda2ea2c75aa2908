"""What a person typed, as a query. Nothing in it is an operator, but for quotation marks around a phrase."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from math import ceil
from typing import NamedTuple

from tantivy import Occur, Query

from nutgraf.corpus.retrieval.glossary import Glossary
from nutgraf.corpus.retrieval.index import WEIGHTS, Index
from nutgraf.corpus.retrieval.words import STOP_STEMS, unshouted, words

_QUOTED_OR_WORD = re.compile(r'["“„]([^"“”]+)["”“]|([^\s,;/]+)')
_CONJUNCTION = re.compile(r" (?:AND|OR) ")
_LONGEST_FORM = 8
_ALSO = 0.3  # the weight of another wording
_ADJACENT = 0.5  # and of two terms that stand together as they were typed


class Term(NamedTuple):
    """Phrases, of which a row needs one."""

    best: tuple[str, ...]
    others: tuple[str, ...] = ()


def queries(typed: str, index: Index) -> Iterator[Query]:
    """The strict reading first, and then the loose one, for when that finds nothing."""
    terms = list(dict.fromkeys(_terms(typed, index.glossary)))
    if not terms:
        return
    wanted = [_term(term, index) for term in terms]
    needed = len(terms) if len(terms) <= 3 else ceil(len(terms) * 0.7)
    pairs = [f"{first.best[0]} {second.best[0]}" for first, second in pairwise(terms)]
    together = Query.boost_query(any_of(phrase(pair, index) for pair in pairs), _ADJACENT)
    yield Query.boolean_query([(Occur.Must, any_of(wanted, needed)), (Occur.Should, together)])
    if len(terms) > 1:
        yield any_of(wanted)


def phrase(stems: str, index: Index) -> Query:
    """BM25, summed over the fields."""

    def within(field: str) -> Query:
        if " " in stems:
            return Query.phrase_query(index.schema, field, [*stems.split()])
        return Query.term_query(index.schema, field, stems, "freq")

    return any_of(Query.boost_query(within(field), weight) for field, weight in WEIGHTS.items())


def any_of(choices: Iterable[Query], needed: int | None = None) -> Query:
    return Query.boolean_query([(Occur.Should, choice) for choice in choices], needed)


def _term(term: Term, index: Index) -> Query:
    best = [phrase(stems, index) for stems in term.best]
    others = [Query.boost_query(phrase(stems, index), _ALSO) for stems in term.others if stems not in term.best]
    return Query.disjunction_max_query(best + others)


def _terms(typed: str, glossary: Glossary) -> list[Term]:
    found = _QUOTED_OR_WORD.findall(_CONJUNCTION.sub(" ", unshouted(typed)))
    parts = [(quoted or word, stems) for quoted, word in found if (stems := words(quoted or word))]
    terms, start = [], 0
    while start < len(parts):
        text, stems = parts[start]
        ahead = [each for _, each in parts[start : start + _LONGEST_FORM]]
        size = next((n for n in range(len(ahead), 0, -1) if " ".join(ahead[:n]) in glossary.wordings), 0)
        if size > 1 or (size and not glossary.meaning(text)):
            long, *others = glossary.wordings[" ".join(ahead[:size])]
            terms.append(Term((long,), tuple(others)))
        else:
            size = 1 + (start + 1 < len(parts) and stems not in STOP_STEMS and _is_label(parts, start + 1))
            text, stems = " ".join(each for each, _ in parts[start : start + size]), " ".join(ahead[:size])
            if meaning := glossary.meaning(text):
                terms.append(Term((meaning[0],), (*glossary.wordings.get(meaning[0], [])[1:], stems)))
            elif stems not in STOP_STEMS:
                terms.append(Term((stems,)))
        start += size
    return terms or [Term((stems,)) for _, stems in parts]


def _is_label(parts: list[tuple[str, str]], place: int) -> bool:
    """The letter or digit of "vitamin D" or "type 2" belongs to its word. The article "a" does not."""
    text, stems = parts[place]
    return len(stems) == 1 and stems.isascii() and (text != "a" or place == len(parts) - 1)
