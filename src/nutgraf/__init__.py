"""Nutgraf finds what a long text says: the sentences that carry it and the terms that name it."""

from importlib import import_module
from typing import TYPE_CHECKING

# Each name is imported on first use, so that a summary never waits for the table or clinical code.
_HOMES = {
    "Analysis": "language.analysis",
    "Brief": "summarizers.summary",
    "Document": "document",
    "Entry": "clinical.history",
    "History": "clinical.history",
    "InputError": "errors",
    "Keyword": "keyphrases.keywords",
    "Keywords": "keyphrases.keywords",
    "LimitError": "errors",
    "NutgrafError": "errors",
    "OptionError": "errors",
    "Section": "document",
    "Sentence": "summarizers.summary",
    "Summary": "summarizers.summary",
    "analyze": "api.analysis",
    "batch": "corpus.batch",
    "brief": "api.summaries",
    "cluster": "corpus.clusters",
    "evaluate": "evaluation.run",
    "history": "api.history",
    "keywords": "api.keywords",
    "read": "api.reading",
    "read_many": "api.reading",
    "related": "corpus.search",
    "rouge": "evaluation.rouge",
    "search": "corpus.search",
    "sentences": "api.analysis",
    "summarize": "api.summaries",
}
__all__ = list(_HOMES)

if TYPE_CHECKING:
    from nutgraf.api.analysis import analyze as analyze
    from nutgraf.api.analysis import sentences as sentences
    from nutgraf.api.history import history as history
    from nutgraf.api.keywords import keywords as keywords
    from nutgraf.api.reading import read as read
    from nutgraf.api.reading import read_many as read_many
    from nutgraf.api.summaries import brief as brief
    from nutgraf.api.summaries import summarize as summarize
    from nutgraf.clinical.history import Entry as Entry
    from nutgraf.clinical.history import History as History
    from nutgraf.corpus.batch import batch as batch
    from nutgraf.corpus.clusters import cluster as cluster
    from nutgraf.corpus.search import related as related
    from nutgraf.corpus.search import search as search
    from nutgraf.document import Document as Document
    from nutgraf.document import Section as Section
    from nutgraf.errors import InputError as InputError
    from nutgraf.errors import LimitError as LimitError
    from nutgraf.errors import NutgrafError as NutgrafError
    from nutgraf.errors import OptionError as OptionError
    from nutgraf.evaluation.rouge import rouge as rouge
    from nutgraf.evaluation.run import evaluate as evaluate
    from nutgraf.keyphrases.keywords import Keyword as Keyword
    from nutgraf.keyphrases.keywords import Keywords as Keywords
    from nutgraf.language.analysis import Analysis as Analysis
    from nutgraf.summarizers.summary import Brief as Brief
    from nutgraf.summarizers.summary import Sentence as Sentence
    from nutgraf.summarizers.summary import Summary as Summary
else:

    def __getattr__(name):
        if name not in _HOMES:
            raise AttributeError(f"module 'nutgraf' has no attribute {name!r}")
        globals()[name] = getattr(import_module(f"nutgraf.{_HOMES[name]}"), name)
        return globals()[name]

    def __dir__():
        return __all__
