from pathlib import Path
from typing import Annotated

import typer

from scaffold.commands import INSPECT, DirOption, JsonFlag

PANEL = INSPECT


def command(
    transcripts: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="[TRANSCRIPT]...", exists=True, help="Files or folders. Default: this repo's."
        ),
    ] = None,
    profile: Annotated[
        str | None, typer.Option(help="Try this profile. Default: the repo's, or standard.")
    ] = None,
    policy: Annotated[
        Path | None,
        typer.Option(metavar="FILE", exists=True, dir_okay=False, help="Try this hooks.toml."),
    ] = None,
    since: Annotated[
        str | None,
        typer.Option(metavar="AGE", help="Only calls this recent: 12h, 7d, 2w or a date."),
    ] = None,
    strict: Annotated[
        bool, typer.Option("--strict", help="Exit 1 if any call would be stopped.")
    ] = False,
    directory: DirOption = Path(),
    as_json: JsonFlag = False,
) -> None:
    """Show what the guard would have stopped in past sessions. Runs nothing, and needs no init."""
    from dataclasses import asdict

    from scaffold.replay.display import progress_over, show
    from scaffold.replay.judging import Replayer, project_root
    from scaffold.replay.transcripts import expand_folders, projects_folder, transcripts_of
    from scaffold.since import parse_since
    from scaffold.terminal import print_json, print_warning

    root, start = project_root(directory), parse_since(since)
    replayer = Replayer(root, profile, policy)
    files = expand_folders(transcripts) if transcripts else transcripts_of(root)
    if not files:
        place = ", ".join(map(str, transcripts or [projects_folder()]))
        print_warning(f"no transcripts of {root} are in {place}. Name the .jsonl files to replay.")
    with progress_over(files) as advance:
        outcome = replayer.replay(files, start, advance)
    if as_json:
        print_json(asdict(outcome))
    else:
        show(outcome)
    if strict and outcome.stopped:
        raise typer.Exit(1)
