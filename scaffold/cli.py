"""The entry point: gathers the commands, and turns errors into messages."""

import atexit
import gc
import importlib
import io
import pkgutil
import sys
from typing import Annotated

import typer

from scaffold import commands
from scaffold.errors import describe
from scaffold.terminal import print_error


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"claude-hooks {version('claude-hooks-scaffold')}")
        raise typer.Exit


def _options(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Fast, tested Claude Code hooks for every repo, kept in sync with copier."""


def build_app(asked_for: str = "") -> typer.Typer:
    """With only the command that is asked for, if there is one: the others would slow it."""
    app = typer.Typer(no_args_is_help=True, pretty_exceptions_enable=False, callback=_options)
    names = [found.name for found in pkgutil.iter_modules(commands.__path__)]
    modules = {
        name: importlib.import_module(f"{commands.__name__}.{name}")
        for name in ([asked_for] if asked_for in names else names)
    }
    for name in sorted(modules, key=lambda name: commands.PANELS.index(modules[name].PANEL)):
        app.command(name, rich_help_panel=modules[name].PANEL)(modules[name].command)
    return app


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    # A command is short, and most of what it makes lives until it ends.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    try:
        build_app("".join(sys.argv[1:2]))(prog_name="claude-hooks")
    except Exception as error:
        print_error(describe(error))
        sys.exit(1)
