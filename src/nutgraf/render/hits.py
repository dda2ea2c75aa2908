"""The rows that `search` and `related` found."""

from nutgraf.corpus.search import Hits
from nutgraf.render.escaping import one_line


def text(hits: Hits) -> str:
    lines = []
    for hit in hits:
        lines.append(f"{hit.score:6.2f}  {one_line(hit.id)}  {one_line(hit.title or hit.summary[:200])}")
        lines.append(f"        {one_line('; '.join(hit.keywords))}")
    return "\n".join(lines)


def html(hits: Hits) -> str:
    from nutgraf.render.html import fill

    return fill("hits.html", hits=hits)
