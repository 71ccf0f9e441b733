from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from scaffold.commands import POLICY, DirOption, JsonFlag

PANEL = POLICY


class Tool(StrEnum):
    BASH = "Bash"
    POWERSHELL = "PowerShell"
    READ = "Read"
    WRITE = "Write"
    EDIT = "Edit"


def command(
    text: Annotated[
        str,
        typer.Argument(metavar="COMMAND", help="The command, in quotes, or a file tool's path."),
    ],
    tool: Annotated[
        Tool, typer.Option(case_sensitive=False, help="The tool that makes the call.")
    ] = Tool.BASH,
    profile: Annotated[
        str | None, typer.Option(help="Judge by this profile, not the repo's.")
    ] = None,
    folder: DirOption = Path(),
    as_json: JsonFlag = False,
) -> None:
    """Show how the guard reads a command and what it decides. Nothing is run."""
    from scaffold.policy.explanation import explain, show
    from scaffold.policy.judge import Judge, root_for
    from scaffold.terminal import print_json, print_warning

    cwd = folder.resolve()
    judge = Judge(root_for(cwd), profile)
    if judge.guard_is_off:
        print_warning("The guard is off in this repo. Turn it on: claude-hooks enable guard")
    explanation = explain(judge, tool.value, text, cwd)
    if as_json:
        print_json(explanation)
    else:
        show(explanation, cwd)
