"""A user's text stays text: in a terminal, and in Markdown."""

import re

# Control characters, and the overrides that make a terminal show characters in another order.
_CONTROLS = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_MARKUP = re.compile(r"[\\`*_\[\]|~$#]|<(?!\s)|&(?=#?\w+;)|^[-+=>]")
_LIST_NUMBER = re.compile(r"^(\d+)([.)](?: |$))")


def printable(text: str) -> str:
    """Without what a terminal would obey. Line ends and tabs stay."""
    return _CONTROLS.sub("", text)


def one_line(text: str) -> str:
    return printable(" ".join(text.split()))


def markdown_text(text: str) -> str:
    """One line that Markdown shows just as it is written."""
    return _LIST_NUMBER.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", one_line(text).strip()))
