import sys
from pathlib import Path
from typing import Annotated

import typer

from scaffold.commands import INSPECT, DirArgument
from scaffold.questions import flags

PANEL = INSPECT


def command(
    folder: DirArgument = Path(),
    hooks: Annotated[
        flags.Names,
        typer.Option(
            "--hook", metavar="HOOK", autocompletion=flags.hook_names, help="Test only this hook."
        ),
    ] = None,
    python: Annotated[
        str | None, typer.Option(metavar="PATH", help="The Python to run tests and hooks with.")
    ] = None,
) -> None:
    """Run each hook's tests against its command in settings.json, your own hooks too."""
    from scaffold.repo import require_repo
    from scaffold.verify.hook_tests import run_hook_tests

    if not run_hook_tests(require_repo(folder), hooks or [], python or sys.executable):
        raise typer.Exit(1)
