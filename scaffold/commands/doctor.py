from pathlib import Path
from typing import Annotated

import typer

from scaffold.commands import INSPECT, DirArgument, JsonFlag

PANEL = INSPECT


def command(
    directory: DirArgument = Path(),
    fix: Annotated[
        bool, typer.Option("--fix", help="Make the mechanical repairs, and show the diff.")
    ] = False,
    strict: Annotated[bool, typer.Option("--strict", help="Exit 1 on warnings too.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Find hooks that never fire or never block, in any repo, without running them.

    Reads the user's, the project's and the local settings, and their scripts. Exits 1 on errors.
    """
    from scaffold.doctor import display
    from scaffold.doctor.diagnosis import diagnose
    from scaffold.doctor.repair import Repairs, repair
    from scaffold.terminal import print_json

    diagnosis = diagnose(directory)
    repairs, diagnosis = repair(diagnosis) if fix else (Repairs(), diagnosis)
    if as_json:
        print_json(display.as_json(diagnosis, repairs))
    else:
        display.show(diagnosis, repairs)
    if diagnosis.fails(strict=strict):
        raise typer.Exit(1)
