"""`keywords`."""

from collections.abc import Iterable

from nutgraf.api.analysis import Text, analyze
from nutgraf.api.models import load_model, refuse_model
from nutgraf.api.threads import on_one_thread
from nutgraf.errors import OptionError, check_count, choose
from nutgraf.keyphrases.candidates import find_candidates
from nutgraf.keyphrases.keywords import Keywords
from nutgraf.keyphrases.learned import KeywordModel
from nutgraf.keyphrases.methods import METHODS, OUTSIDE_ENGLISH, by_rank
from nutgraf.keyphrases.selection import Request, natural_count
from nutgraf.keyphrases.spelling import spell_out
from nutgraf.models.store import ModelPath

_NONE_FOUND = "No keywords were found."


@on_one_thread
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
    """The terms that name a text, best first, each with every place where it stands.

    `top` is the most to give; without it the number follows the text. `exclude` holds phrases to leave out.
    With `verbs`, a third of the keywords are verbs.
    """
    chooser = choose(METHODS, method, "keyword method").choose
    check_count("top", top)
    excluded = _phrases(exclude)
    if model is not None:
        if method != "auto":
            raise refuse_model(method)
        chooser = by_rank(load_model(KeywordModel.load, model))
    analysis = analyze(text, language=language)
    candidates = find_candidates(analysis, verbs=verbs)
    note = ""
    if method == "auto" and analysis.language != "en":
        note = f"The model is for English, so {OUTSIDE_ENGLISH} was used." if model else ""
        method, top = OUTSIDE_ENGLISH, top or natural_count(candidates)
        chooser = METHODS[method].choose
    found = spell_out(candidates, chooser(candidates, Request(top, excluded))) if candidates else ()
    document = analysis.document
    return Keywords(found, method, analysis.language, document.title, note if found else _NONE_FOUND, (document,))


def _phrases(exclude: object) -> list[str]:
    given = exclude if isinstance(exclude, Iterable) and not isinstance(exclude, str) else [exclude]
    phrases = [each for each in given if each is not None]
    if not all(isinstance(phrase, str) for phrase in phrases):
        raise OptionError(f"exclude must be a phrase or a list of phrases, not {exclude!r}.")
    return list(map(str, phrases))
