"""What a past tool call amounts to: an edit, or a check that passed or failed."""

from __future__ import annotations

import os

from hookkit.agents.claude.transcript import EDIT_TOOLS
from hookkit.checks.commands import OUTPUT_SUFFIXES, changes_checkout, kinds_in_name, kinds_of
from hookkit.checks.outcome import shows_failure, shows_success

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Mapping

    from hookkit.agents.claude.transcript import ToolCall
    from hookkit.shell.command import Command

PROBE_TOOLS = ("TaskOutput", "BashOutput", "WebFetch", "Monitor", "ListAgents")


class Step:
    """`kinds` holds edit, or some of tests, build, lint and probe (a look at what is running)."""

    def __init__(self, kinds: set[str], subject: str, *, failed: bool = False) -> None:
        self.kinds = kinds
        self.subject = subject  # the edited path, if known, or the command
        self.failed = failed


def steps_of(call: ToolCall, cwd: str, own: Mapping[str, list[str]]) -> Iterator[Step]:
    """The last first. `own` gives the starts of the team's own commands, by kind."""
    path = str(call.input.get("file_path") or call.input.get("notebook_path") or "")
    if call.tool in EDIT_TOOLS:
        if not call.failed:
            yield Step({"edit"}, path)
    elif call.tool in ("Bash", "PowerShell"):
        if not call.unfinished:
            yield from _shell_steps(call, call.cwd or cwd, own)
    elif call.tool.startswith("mcp__"):
        yield Step({"probe", *kinds_in_name(call.tool)}, call.tool, failed=call.failed)
    elif call.tool in PROBE_TOOLS or path.endswith(OUTPUT_SUFFIXES):
        yield Step({"probe"}, call.tool, failed=call.failed)


def _shell_steps(call: ToolCall, cwd: str, own: Mapping[str, list[str]]) -> Iterator[Step]:
    from hookkit.shell import read_command
    from hookkit.shell.syntax import LimitError

    dialect = "powershell" if call.tool == "PowerShell" else "sh"
    try:
        commands = read_command(str(call.input.get("command")), cwd, dialect).commands
    except LimitError:
        return
    is_awaited = any(command.program == "wait" for command in commands)
    for command in reversed(commands):
        kinds = kinds_of(command, own)
        if not kinds:
            yield from (Step({"edit"}, path) for path in _edited_by(command))
        elif is_awaited or not command.background:
            # A pipe hides a check's exit code, and a later command may be the one that failed.
            is_last = command.text == commands[-1].text
            failed = call.failed and (is_last or not shows_success(call.output))
            if kinds != {"probe"}:
                failed = failed or shows_failure(call.output)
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
