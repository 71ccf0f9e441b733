"""One module a command: it has a `command` function and names the `PANEL` of the help it is in.

`--help` imports them all, so each imports what does the work inside its function.
"""

from pathlib import Path
from typing import Annotated

import typer

SET_UP = "Set up and keep in sync"
POLICY = "Tune the policy"
INSPECT = "Know that hooks work"
PANELS = (SET_UP, POLICY, INSPECT)

JsonFlag = Annotated[bool, typer.Option("--json", help="Print JSON for scripts.")]
DirArgument = Annotated[
    Path,
    typer.Argument(metavar="[DIR]", exists=True, file_okay=False, help="A folder in the repo."),
]
DirOption = Annotated[
    Path,
    typer.Option("--dir", "-C", exists=True, file_okay=False, help="A folder in the repo."),
]
PathPatterns = Annotated[
    list[str], typer.Argument(metavar="PATH...", help="Paths, or patterns in quotes.")
]
RemoveFlag = Annotated[bool, typer.Option("--remove", help="Take the paths off the list.")]
