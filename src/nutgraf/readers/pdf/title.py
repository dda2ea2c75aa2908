"""The title, among the passages of the first page."""

import re
from itertools import takewhile

from nutgraf.readers.inline import RAISED
from nutgraf.readers.pdf.lines import Line
from nutgraf.readers.pdf.passages import Passage
from nutgraf.readers.pdf.style import Body

_JOURNAL = re.compile(r"(?:\w+ ){0,3}(?:journal|annals|proceedings|transactions) o[fn] |https?:|www\.", re.IGNORECASE)
_AUTHORS = re.compile(
    rf"@|Department of|University,|{RAISED}\d.*{RAISED}\d"
    rf"|^(?:(?:[A-Z][\w.-]* ){{1,2}}[A-Z][\w-]+(?: [a-z])?[*,]*(?:,| and| ·) ){{2}}"
)


def find_title(passages: list[Passage], running: list[Line], body: Body) -> Passage | None:
    """The largest type above the text, unless that names the journal or the authors."""
    candidates = []
    length = 0
    for passage in takewhile(lambda each: each.page == passages[0].page, passages):
        text, size = passage.text, passage.size / body.size
        is_plain = size < 0.97 or (size < 1.05 and body.font in passage.fonts)
        # Further down the page, only far larger type is the title.
        is_placed = length < 300 or size > 1.35
        if is_plain or passage.part or len(text) > 400:
            length += 300 if passage.part else len(text) * (size >= 0.97)
        elif is_placed and len(text) > 3 and not _JOURNAL.match(text):
            candidates.append(passage)

    def prominence(passage: Passage) -> float:
        is_header = any(line.text.startswith(passage.text) for line in running)
        doubt = 0.5 if _AUTHORS.search(passage.text) else 0.65 if is_header else 1
        return float(doubt * passage.size**1.3 * min(len(passage.text), 45) ** 0.6)

    return max(candidates, key=prominence, default=None)
