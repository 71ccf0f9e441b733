from pathlib import Path
from typing import Annotated

import typer

from scaffold.commands import INSPECT, DirArgument, JsonFlag

PANEL = INSPECT


def command(
    directory: DirArgument = Path(),
    claude: Annotated[
        Path | None, typer.Option(metavar="PATH", help="The client. Default: `claude` on PATH.")
    ] = None,
    hook: Annotated[
        list[str] | None, typer.Option(metavar="ID", help="Only this hook. May be repeated.")
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Prove with the real Claude Code that each hook fires. Offline, with no key and no cost."""
    from dataclasses import asdict

    from scaffold.repo import require_repo
    from scaffold.terminal import console, print_json
    from scaffold.verify.display import show
    from scaffold.verify.verification import find_client, verify

    repo, client = require_repo(directory), find_client(claude)
    with console(stderr=True).status("Playing canaries to Claude Code"):
        outcome = verify(repo, client, hook or ())
    if as_json:
        print_json(asdict(outcome))
    else:
        show(outcome)
    if not outcome.ok:
        raise typer.Exit(1)
