"""Captions, and the notes under tables."""

import re

from nutgraf.readers.pdf.passages import Passage
from nutgraf.readers.pdf.style import Body

CAPTION = re.compile(
    r"""(?:(?:Supplementa\w+|Extended\ Data|Appendix)\ )?
    (?i:f\ ?i\ ?g(?:\ ?u\ ?r\ ?[ea])?|t\ ?a\ ?b\ ?l\ ?[ea]|tabel+[ae]
        |scheme|(?:text)?box|chart|graph|algorithm)
    \.?\s*(?:[A-Z]?\d+(?:\.\d+)?|[IVX]+)
    (?:\s*[.:|–—]\s|\s*[.:]?$|\s+(?=[A-Z(]))""",
    re.VERBOSE,
)
TABLE_NOTE = re.compile(
    r"""[*∗†‡§\#] | (?:Notes?|Sources?|Abbreviations?|Legend)[:.]
    | (?:Data|Values)\ (?:are|were)\ (?:\w+\ as|means?|n\b)
    | [A-Z]\w*[A-Z]\w*(?:[,:]|\ =)\ [^.;]{3,50}[;,]\ [A-Z]\w*[A-Z]\w*(?:[,:]|\ =)\ [a-z]""",
    re.VERBOSE,
)


def is_caption(passage: Passage, last_prose: Passage | None, body: Body) -> bool:
    if not CAPTION.match(passage.text):
        return False
    # As in "... is shown in / Table 2. The next ...".
    is_mentioned = last_prose is not None and last_prose.text.endswith((" in", "see", " and"))
    return not (is_mentioned and passage.lines[0].fonts[0] == body.font and body.has_size(passage.size))


def continues_caption(caption: Passage, passage: Passage, last_prose: Passage | None, body: Body) -> bool:
    if passage.size > 1.02 * caption.size:
        return False
    if len(caption.text) < 12:
        return passage.is_under(caption, 2.2)
    if not body.has_size(passage.size):
        return passage.is_under(caption, 1.25)
    # In a manuscript a caption is set like the body, and only a line that runs on tells them apart.
    is_full = caption.lines[-1].right - caption.left > 0.85 * body.width
    if passage.is_under(caption, body.leading):
        is_indented = passage.lines[0].left > caption.left + passage.size
        is_alike = passage.font == body.font or (passage.font == caption.font and passage.part is None)
        return is_alike and not is_indented and (is_full or passage.font != body.font)
    is_prose_open = last_prose is not None and not last_prose.is_closed
    return is_full and not caption.is_closed and not is_prose_open and passage.page == caption.page + 1
