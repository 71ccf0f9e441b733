from pathlib import Path

import typer

from scaffold.commands import SET_UP, DirOption
from scaffold.sync import flags

PANEL = SET_UP


def command(hooks: flags.Hooks, folder: DirOption = Path(), dry_run: flags.DryRun = False) -> None:
    """Turn a hook off for the whole team.

    For yourself alone, start Claude Code with CLAUDE_HOOKS_SKIP=HOOK.
    """
    from scaffold.sync.choices import Choices
    from scaffold.sync.update import Request
    from scaffold.sync.update_report import run_updates

    raise typer.Exit(run_updates([folder], Request(Choices(without_hooks=hooks), dry_run=dry_run)))
