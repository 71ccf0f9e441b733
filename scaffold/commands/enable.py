from pathlib import Path
from typing import Annotated

import typer

from scaffold.commands import SET_UP, DirOption
from scaffold.questions import flags

PANEL = SET_UP


def command(
    hooks: flags.Hooks,
    timeout: Annotated[
        str | None,
        typer.Option(metavar="SECONDS", help="Override its timeout. `default` undoes that."),
    ] = None,
    folder: DirOption = Path(),
    dry_run: flags.DryRun = False,
) -> None:
    """Turn a hook on for the whole team."""
    from scaffold.install.update import Request
    from scaffold.questions.choices import Choices
    from scaffold.summaries.update import run_updates

    timeouts = [f"{hook}={timeout}" for hook in hooks] if timeout else None
    request = Request(Choices(with_hooks=hooks, timeouts=timeouts), dry_run=dry_run)
    raise typer.Exit(run_updates([folder], request))
