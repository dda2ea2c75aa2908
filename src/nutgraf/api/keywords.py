"""`keywords`."""

from collections.abc import Iterable
from numbers import Integral

from nutgraf.api.analysis import Text, analyze
from nutgraf.api.models import refuse_model
from nutgraf.errors import OptionError, choose
from nutgraf.keyphrases.candidates import find_candidates
from nutgraf.keyphrases.keywords import Keywords
from nutgraf.keyphrases.methods import METHODS
from nutgraf.keyphrases.selection import Request, spell_out
from nutgraf.models.store import ModelPath


def keywords(
    text: Text,
    *,
    top: int | None = None,
    method: str = "auto",
    exclude: str | Iterable[str] = (),
    model: ModelPath | None = None,
    language: str | None = None,
    verbs: bool = False,
) -> Keywords:
    """The terms that name a text, best first."""
    chooser = choose(METHODS, method, "keyword method").choose
    if top is not None and not (isinstance(top, Integral) and top > 0):
        raise OptionError(f"top must be a whole number of 1 or more, not {top!r}.")
    if model is not None:
        raise refuse_model(method)
    analysis = analyze(text, language=language)
    candidates = find_candidates(analysis, verbs=verbs)
    request = Request(top, [exclude] if isinstance(exclude, str) else list(exclude))
    found = spell_out(candidates, chooser(candidates, request)) if candidates else ()
    document = analysis.document
    return Keywords(
        found,
        method,
        analysis.language,
        document.title,
        "" if found else "No keywords were found.",
        (document,),
    )
