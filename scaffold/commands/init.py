from pathlib import Path
from typing import Annotated

import typer

from scaffold.commands import SET_UP
from scaffold.questions import flags

PANEL = SET_UP


def command(
    folder: Annotated[
        Path, typer.Argument(metavar="[DIR]", file_okay=False, help="The top of the repo.")
    ] = Path(),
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
    defaults: Annotated[
        bool,
        typer.Option("--defaults", help="Ask nothing: use `standard` and what is detected."),
    ] = False,
    dry_run: flags.DryRun = False,
) -> None:
    """Set up hooks, their tests and a merged settings.json in a repo."""
    from scaffold.questions.choices import Choices
    from scaffold.summaries.init import run_init

    choices = Choices(
        profile, stacks, with_hooks, without_hooks, timeouts, packages, detect_packages, workflow
    )
    run_init(folder.resolve(), choices, template, ref, ask=not defaults, dry_run=dry_run)
