"""The `nutgraf` program."""

import sys
import warnings
from difflib import get_close_matches
from importlib import import_module
from io import TextIOWrapper

import click

from nutgraf.cli.options import warn
from nutgraf.errors import NutgrafError

# Each is a function of the same name in a module of the same name.
_COMMANDS = "summarize keywords history batch search related cluster evaluate train serve".split()


class _Commands(click.Group):
    """Loads only the command that is run."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return _COMMANDS

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return getattr(import_module(f"nutgraf.cli.{cmd_name}"), cmd_name) if cmd_name in _COMMANDS else None

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in _COMMANDS and not ctx.resilient_parsing:
            for near in get_close_matches(args[0].lower(), _COMMANDS, 1):
                ctx.fail(f"No such command {args[0]!r}. Did you mean {near!r}?")
        return super().resolve_command(ctx, args)


@click.group(
    cls=_Commands,
    context_settings={"help_option_names": ["-h", "--help"], "show_default": True, "max_content_width": 120},
)
@click.version_option(package_name="nutgraf")
def _nutgraf() -> None:
    """Summaries and keywords of long texts: fast, offline, and traceable to the source."""


def main(arguments: list[str] | None = None) -> None:
    if isinstance(sys.stdout, TextIOWrapper):
        # A redirected stream on Windows would otherwise fail on the first Greek letter.
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    try:
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_, **__: warn(str(message))
            _nutgraf(arguments, prog_name="nutgraf")
    except (NutgrafError, OSError) as error:
        warn(str(error))
        sys.exit(1)
