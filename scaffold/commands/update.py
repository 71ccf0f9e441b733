from pathlib import Path
from typing import Annotated

import typer

from scaffold.commands import SET_UP, JsonFlag
from scaffold.errors import UserError
from scaffold.questions import flags

PANEL = SET_UP


def command(
    folders: flags.Folders = None,
    profile: flags.Profile = None,
    stacks: flags.Stacks = None,
    with_hooks: flags.With = None,
    without_hooks: flags.Without = None,
    timeouts: flags.Timeouts = None,
    packages: flags.Packages = None,
    detect_packages: flags.DetectPackages = None,
    workflow: flags.Workflow = None,
    template: flags.Template = None,
    ref: flags.Ref = None,
    keep_conflicts: Annotated[
        bool, typer.Option("--keep-conflicts", help="On a conflict, write markers into the file.")
    ] = False,
    overwrite: Annotated[
        bool,
        typer.Option("--overwrite", help="On a conflict, take the new file and back yours up."),
    ] = False,
    dry_run: flags.DryRun = False,
    as_json: JsonFlag = False,
) -> None:
    """Pull new rules into one repo or many, keeping local edits and settings.

    An option that changes an answer keeps the repo's revision, unless --template or --ref is given.
    """
    from scaffold.install.file_merge import OnConflict
    from scaffold.install.update import Request
    from scaffold.questions.choices import Choices
    from scaffold.summaries.update import run_updates

    if keep_conflicts and overwrite:
        raise UserError("Pass --keep-conflicts or --overwrite, not both.")
    on_conflict = OnConflict("mark" if keep_conflicts else "overwrite" if overwrite else "stop")
    choices = Choices(
        profile, stacks, with_hooks, without_hooks, timeouts, packages, detect_packages, workflow
    )
    request = Request(choices, template, ref, dry_run, on_conflict)
    raise typer.Exit(run_updates(folders or [Path()], request, as_json=as_json))
