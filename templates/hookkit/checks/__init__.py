"""What a past tool call amounts to: an edit, or a check that passed or failed."""

from __future__ import annotations

import os

from hookkit.checks.commands import OUTPUT_SUFFIXES, changes_checkout, kinds_in_name, kinds_of
from hookkit.checks.outcome import shows_failure, shows_success
from hookkit.core.tool_use import EDIT, MCP, SHELL, WRITE, PastUse
from hookkit.system.hints import Iterator, Mapping, Sequence

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookkit.shell.command import Command


class Step:
    """`kinds` holds edit, or some of tests, build, lint and probe (a look at what is running)."""

    def __init__(self, kinds: set[str], subject: str, *, failed: bool = False) -> None:
        self.kinds = kinds
        self.subject = subject  # the edited path, if known, or the command
        self.failed = failed


def steps_of(past: PastUse, cwd: str, listed: Mapping[str, Sequence[str]]) -> Iterator[Step]:
    """The last first. `listed` gives the starts of the team's own commands, by kind."""
    tool = past.tool
    if tool.kind in (EDIT, WRITE):
        yield from (Step({"edit"}, file.path) for file in tool.files if not past.failed)
    elif tool.kind == SHELL and not tool.watches:
        if not past.unfinished:
            yield from _shell_steps(past, past.cwd or cwd, listed)
    elif tool.kind == MCP:
        yield Step({"probe", *kinds_in_name(tool.name)}, tool.name, failed=past.failed)
    elif tool.watches or any(f.path.endswith(OUTPUT_SUFFIXES) for f in tool.files):
        yield Step({"probe"}, tool.name, failed=past.failed)


def _shell_steps(past: PastUse, cwd: str, listed: Mapping[str, Sequence[str]]) -> Iterator[Step]:
    from hookkit.shell import read_command
    from hookkit.shell.syntax import LimitError

    try:
        commands = read_command(past.tool.command, cwd, past.tool.dialect).commands
    except LimitError:
        return
    is_awaited = any(command.program == "wait" for command in commands)
    for command in reversed(commands):
        kinds = kinds_of(command, listed)
        if not kinds:
            yield from (Step({"edit"}, path) for path in _edited_by(command))
        elif is_awaited or not command.background:
            # A pipe hides a check's exit code, and a later command may be the one that failed.
            is_last = command.text == commands[-1].text
            failed = past.failed and (is_last or not shows_success(past.output))
            if kinds != {"probe"}:
                failed = failed or shows_failure(past.output)
            yield Step(kinds, command.text, failed=failed)


def _edited_by(command: Command) -> list[str]:
    """Only edits of files in the working folder: a scratch file is no change to the code."""
    from hookkit.programs import effects_of

    if changes_checkout(command):
        return [""]
    saves_a_result = any(kinds_of(source, {}) for source in command.upstream())
    effects = [] if command.remote or saves_a_result else effects_of(command)
    return [
        os.path.normpath(effect.named_path)
        for effect in effects
        if effect.action in ("write", "edit")
        and not effect.word.endswith(OUTPUT_SUFFIXES)
        and (not os.path.isabs(effect.word) or effect.word.startswith(f"{command.cwd}/"))
    ]
