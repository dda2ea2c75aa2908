"""The title, among the passages of the first page."""

import re
from itertools import takewhile

from nutgraf.readers.headings import part_named
from nutgraf.readers.inline import RAISED
from nutgraf.readers.pdf.lines import Line
from nutgraf.readers.pdf.passages import Passage
from nutgraf.readers.pdf.style import Body

_JOURNAL = re.compile(r"(?:\w+ ){0,3}(?:journal|annals|proceedings|transactions) o[fn] |https?:|www\.", re.IGNORECASE)
_AUTHORS = re.compile(rf"[a-z][ ,*]*{RAISED}\d|(?:(?:[A-Z][\w.-]* ){{1,3}}[A-Z][\w-]+(?: ?[a-z*,])*(?:,| and| ·) ){{2}}")


def find_title(passages: list[Passage], running: list[Line], body: Body) -> Passage | None:
    """The largest type above the text, unless that names the journal or the authors."""
    candidates = []
    length = 0
    for passage in takewhile(lambda each: each.page == passages[0].page, passages):
        is_plain = passage.size < 1.05 * body.size and body.font in passage.fonts
        if is_plain or passage.size < 0.97 * body.size:
            length += len(passage.text) if is_plain else 0
        elif part_named(passage.text):
            length += 1_000
        elif 3 < len(passage.text) < 400 and not _JOURNAL.match(passage.text):
            # Further down the page, only far larger type is the title.
            if length < 300 or passage.size > 1.35 * body.size:
                candidates.append(passage)

    def prominence(passage: Passage) -> float:
        is_header = any(line.text.startswith(passage.text) for line in running)
        doubt = 0.65 if is_header or _AUTHORS.search(passage.text) else 1
        return float(doubt * passage.size**1.3 * min(len(passage.text), 45) ** 0.6)

    return max(candidates, key=prominence, default=None)
