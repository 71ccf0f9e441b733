from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from scaffold.commands import INSPECT, DirOption, JsonFlag

PANEL = INSPECT


class OnFailure(StrEnum):
    BLOCK = "block"
    CONTINUE = "continue"


def command(
    name: Annotated[str, typer.Argument(metavar="NAME", help="The hook's id, such as no-todo.")],
    event: Annotated[
        str, typer.Option("--event", metavar="EVENT", help="When it runs, such as PreToolUse.")
    ],
    matcher: Annotated[
        str | None, typer.Option(metavar="M", help="What it runs for, such as 'Edit|Write'.")
    ] = None,
    timeout: Annotated[int, typer.Option(metavar="SECONDS", help="How long it may take.")] = 10,
    on_failure: Annotated[
        OnFailure | None,
        typer.Option(help="If the hook itself fails. Default: block on PreToolUse, else continue."),
    ] = None,
    allow_unknown: Annotated[
        bool, typer.Option("--allow-unknown", help="Accept a matcher that only a newer client has.")
    ] = False,
    directory: DirOption = Path(),
    as_json: JsonFlag = False,
) -> None:
    """Add a hook of the team's own: a short script, its test and its entry in settings.json."""
    from scaffold.custom.creation import create_hook, handler_for
    from scaffold.custom.request import check_request
    from scaffold.repo import SETTINGS, require_repo
    from scaffold.terminal import print_json, print_warning, say

    request = check_request(
        name,
        event,
        matcher,
        timeout=timeout,
        on_failure=on_failure and on_failure.value,
        allow_unknown=allow_unknown,
    )
    root = require_repo(directory).root
    files = [path.relative_to(root).as_posix() for path in create_hook(root, request)]
    for warning in request.warnings:
        print_warning(warning)
    if as_json:
        entry = {"event": event, "matcher": request.matcher, "handler": handler_for(request)}
        print_json({"hook": name, **entry, "files": files})
        return
    say(f"Added {name} to {SETTINGS}: {event}, {timeout} s, onFailure {request.on_failure}.")
    for file in files:
        say(f"  {file}")
    say("Edit hook.py, then run `claude-hooks test` and `claude-hooks verify`.")
