"""Results as text, JSON, Markdown and HTML. Each kind of result has a module with one function a format."""

from nutgraf.render.formats import notebook_view, render

__all__ = ["notebook_view", "render"]
