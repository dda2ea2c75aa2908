"""What summaries and briefs share: quoted sentences as lines of text and of Markdown."""

from nutgraf.render.escaping import markdown_text, one_line
from nutgraf.summarizers.summary import Extract, Sentence

CUT = "[…]"


def line(sentence: Sentence, *, named: bool = False) -> str:
    """`named` adds the source, which a summary of several documents needs."""
    return one_line(_dated(sentence) + (f" [{sentence.source}]" if named else ""))


def bullet(sentence: Sentence, *, named: bool = False) -> str:
    page = f"p. {sentence.page}" if sentence.page else ""
    where = ", ".join(filter(None, [sentence.source if named else "", page]))
    return f"- {markdown_text(_dated(sentence))}" + (f" *({markdown_text(where)})*" if where else "")


def glossary(extract: Extract) -> str:
    """As under a journal's table."""
    return one_line("; ".join(dict.fromkeys(f"{each.short}: {each.text}" for each in extract.abbreviations)))


def markdown_page(title: str, note: str, *blocks: str) -> str:
    opening = [title and f"# {markdown_text(title)}", note and f"> {markdown_text(note)}"]
    return "\n\n".join(filter(None, [*opening, *blocks]))


def _dated(sentence: Sentence) -> str:
    return (f"{sentence.date}: " if sentence.date else "") + sentence.text + (f" {CUT}" if sentence.cut else "")
