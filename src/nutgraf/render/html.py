"""The templates, and the two frames for what they draw: a whole page, and a notebook cell."""

from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

TEMPLATES = Path(__file__).with_name("templates")

environment = Environment(
    loader=FileSystemLoader(TEMPLATES),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)


def fill(template: str, /, **values: object) -> Markup:
    """A file of templates/ with these values in it. Every value is escaped unless it is Markup."""
    return Markup(environment.get_template(template).render(values))


def page(fragment: str, title: str) -> str:
    """A whole page around HTML from `fill`. It loads nothing and runs no script."""
    return str(fill("page.html", fragment=Markup(fragment), title=title))


def embedded(fragment: str) -> str:
    """The same inside someone else's page. Every rule of the stylesheet is scoped to `.nutgraf`."""
    return str(fill("embedded.html", fragment=Markup(fragment)))
