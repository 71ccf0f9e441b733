from pathlib import Path
from typing import Annotated

import typer

from scaffold.commands import SET_UP, DirArgument
from scaffold.questions import flags

PANEL = SET_UP


def command(
    folder: DirArgument = Path(),
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")] = False,
    dry_run: flags.DryRun = False,
) -> None:
    """Remove what claude-hooks added, and nothing of yours."""
    from scaffold.summaries.uninstall import run_uninstall

    run_uninstall(folder, confirmed=yes, dry_run=dry_run)
