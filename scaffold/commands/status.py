from pathlib import Path
from typing import Annotated

import typer

from scaffold.commands import SET_UP, JsonFlag
from scaffold.questions import flags

PANEL = SET_UP


def command(
    folders: flags.Folders = None,
    check: Annotated[
        bool, typer.Option("--check", help="Exit 1 when a repo needs action.")
    ] = False,
    as_json: JsonFlag = False,
) -> None:
    """Show each repo's version, local edits, and whatever has drifted."""
    from scaffold.install.fleet import for_each
    from scaffold.install.status import Status, status_of
    from scaffold.summaries.status import print_statuses
    from scaffold.terminal import print_json

    statuses = for_each(folders or [Path()], status_of, Status.failure, "Checking")
    if as_json:
        print_json([status.as_json() for status in statuses])
    else:
        print_statuses(statuses)
    if any(status.needs_action if check else not status.profile for status in statuses):
        raise typer.Exit(1)
