"""Nutgraf finds what a long text says: the sentences that carry it and the terms that name it."""

from importlib import import_module
from typing import TYPE_CHECKING

# Each name is imported on first use, so that a summary never waits for the table or clinical code.
_HOMES = {
    "Analysis": "language.analysis",
    "Brief": "summarizers.summary",
    "Document": "document",
    "InputError": "errors",
    "LimitError": "errors",
    "NutgrafError": "errors",
    "OptionError": "errors",
    "Section": "document",
    "Sentence": "summarizers.summary",
    "Summary": "summarizers.summary",
    "analyze": "api.analysis",
    "batch": "corpus.batch",
    "brief": "api.summaries",
    "evaluate": "evaluation.run",
    "history": "api.history",
    "keywords": "api.keywords",
    "read": "api.reading",
    "read_many": "api.reading",
    "rouge": "evaluation.rouge",
    "sentences": "api.analysis",
    "summarize": "api.summaries",
}
__all__ = list(_HOMES)

if not TYPE_CHECKING:

    def __getattr__(name):
        if name not in _HOMES:
            raise AttributeError(f"module 'nutgraf' has no attribute {name!r}")
        globals()[name] = getattr(import_module(f"nutgraf.{_HOMES[name]}"), name)
        return globals()[name]

    def __dir__():
        return __all__
