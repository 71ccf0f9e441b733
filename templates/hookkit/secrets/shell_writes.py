"""The text that a shell command spells out and puts into a file."""

from __future__ import annotations

from collections.abc import Iterator

from hookkit.core.call import Call
from hookkit.programs import effects_of
from hookkit.shell import typed_commands_of
from hookkit.shell.command import Command
from hookkit.shell.outputs import printed_by


def texts_written_by(call: Call) -> Iterator[tuple[str, str]]:
    """Each file, with its text."""
    for command in typed_commands_of(call):
        for effect in effects_of(command):
            if effect.action in ("write", "edit") and not effect.path.startswith("/dev/"):
                yield effect.path, _carried_text(command, call.tool.command)


def _carried_text(command: Command, whole_call: str) -> str:
    # An inline script and a cmdlet are read for their paths only, so all of their text counts.
    if command.context.text or command.context.dialect != "sh":
        return whole_call
    if command.program in ("sed", "gsed", "perl"):
        return "\n".join(command.args)
    return "\n".join(printed_by([command]))
