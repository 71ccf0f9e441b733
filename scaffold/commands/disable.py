from pathlib import Path

import typer

from scaffold.commands import SET_UP, DirOption
from scaffold.questions import flags

PANEL = SET_UP


def command(hooks: flags.Hooks, folder: DirOption = Path(), dry_run: flags.DryRun = False) -> None:
    """Turn a hook off for the whole team.

    For yourself alone, start Claude Code with CLAUDE_HOOKS_SKIP=HOOK.
    """
    from scaffold.install.update import Request
    from scaffold.questions.choices import Choices
    from scaffold.summaries.update import run_updates

    raise typer.Exit(run_updates([folder], Request(Choices(without_hooks=hooks), dry_run=dry_run)))
