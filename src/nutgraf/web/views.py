"""The server's own templates, beside those that draw results."""

from pathlib import Path

from jinja2 import FileSystemLoader

from nutgraf.render.html import TEMPLATES, environment

_environment = environment.overlay(loader=FileSystemLoader([Path(__file__).with_name("templates"), TEMPLATES]))


def view(template: str, /, **values: object) -> str:
    return _environment.get_template(template).render(values)
