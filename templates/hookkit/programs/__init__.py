"""What commands and tool calls do to paths. Rules judge these effects, never raw text."""

from __future__ import annotations

from hookkit.programs.effect import Effect
from hookkit.programs.file_programs import effects_of_program
from hookkit.shell.command import Command

_ACTION_OF_REDIRECT = {"<": "read", ">": "write", ">>": "edit"}
# These take input without showing it.
_ONLY_COUNT = ("wc", "md5sum", "sha1sum", "sha256sum", "shasum", "cksum")


def effects_of(command: Command) -> list[Effect]:
    effects = [
        Effect(_ACTION_OF_REDIRECT[operator], target, command)
        for operator, target in command.redirects
        if target != "/dev/null" and not (operator == "<" and command.program in _ONLY_COUNT)
    ]
    return effects + effects_of_program(command)
