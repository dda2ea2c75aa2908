"""Pick the module and the function that draw a result."""

import json
from importlib import import_module

from nutgraf.result import Result


def render(result: Result, format: str) -> str:
    """`html` gives a whole page that needs no other file."""
    if format == "json":
        return json.dumps(result.to_dict(), ensure_ascii=False, indent=2)
    drawn = _draw(result, format)
    if format == "html":
        from nutgraf.render.html import page

        return page(drawn, getattr(result, "title", "") or "Nutgraf")
    return drawn


def notebook_view(result: Result) -> str:
    from nutgraf.render.html import embedded

    return embedded(_draw(result, "html"))


def _draw(result: Result, format: str) -> str:
    # A Summary is drawn by render/summary.py, and so on.
    module = import_module(f"nutgraf.render.{type(result).__name__.lower()}")
    return str(getattr(module, format)(result))
