"""The `nutgraf` program."""

import sys
from importlib import import_module
from io import TextIOWrapper

import typer

from nutgraf.cli.options import warn
from nutgraf.errors import NutgrafError

# Each is a function of the same name in a module of the same name.
_COMMANDS = "summarize keywords history batch search related cluster evaluate train serve".split()


def build_app(arguments: list[str]) -> typer.Typer:
    """Only the command that `arguments` name is loaded, if they name one."""
    app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
    app.callback()(_nutgraf)
    for name in [name for name in arguments[:1] if name in _COMMANDS] or _COMMANDS:
        app.command()(getattr(import_module(f"nutgraf.cli.{name}"), name))
    return app


def _nutgraf() -> None:
    """Summaries and keywords of long texts: fast, offline, and traceable to the source."""


def main(arguments: list[str] | None = None) -> None:
    arguments = sys.argv[1:] if arguments is None else arguments
    if isinstance(sys.stdout, TextIOWrapper):
        # A redirected stream on Windows would otherwise fail on the first Greek letter.
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    try:
        build_app(arguments)(arguments, prog_name="nutgraf")
    except (NutgrafError, OSError) as error:
        warn(str(error))
        sys.exit(1)
