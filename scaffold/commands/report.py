from pathlib import Path
from typing import Annotated

import typer

from scaffold.commands import INSPECT, DirArgument, JsonFlag

PANEL = INSPECT


def command(
    directory: DirArgument = Path(),
    since: Annotated[
        str | None,
        typer.Option(metavar="AGE", help="Only records this recent: 12h, 7d, 2w or a date."),
    ] = None,
    strict: Annotated[
        bool,
        typer.Option(
            "--strict", help="Exit 1 if a hook timed out, crashed or never fired, or logs are off."
        ),
    ] = False,
    as_json: JsonFlag = False,
) -> None:
    """Summarise the logs: calls, stops by rule, hook times and failures, heartbeats."""
    from dataclasses import asdict

    from scaffold.repo import require_repo
    from scaffold.report.display import show
    from scaffold.report.summary import summarise
    from scaffold.since import parse_since
    from scaffold.terminal import print_json

    summary = summarise(require_repo(directory), parse_since(since))
    if as_json:
        print_json(asdict(summary))
    else:
        show(summary)
    if strict and summary.shows_trouble:
        raise typer.Exit(1)
