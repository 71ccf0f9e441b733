"""Reads a command line into the simple commands that it would run, and runs nothing.

The stages: `scanner` and `parser` (or `windows_parser`) build a `syntax` tree, and `walker`
follows it, with `expansion` for words, `builtins` for state, and `wrappers` for commands
that run other commands. `options` reads any program's arguments, by `option_table`.
"""

from __future__ import annotations

from hookkit.core.call import Call
from hookkit.shell.command import Command, Context, Reading, State
from hookkit.shell.syntax import MAX_CHARACTERS, LimitError
from hookkit.shell.walker import Walker
from hookkit.system import paths


def read_command(text: str, cwd: str, dialect: str = "sh") -> Reading:
    """`dialect` is sh, powershell or cmd. Raises LimitError for a command past the limits."""
    if len(text) > MAX_CHARACTERS:
        raise LimitError(f"it is longer than {MAX_CHARACTERS:,} characters")
    walker = Walker(paths.home_folder())
    start = State(paths.resolve(paths.absolute(cwd, "/")), {})
    try:
        walker.run_shell(text, start, Context(dialect))
    except RecursionError:
        raise LimitError("it is nested too deeply") from None
    return walker.reading


def read_call(call: Call) -> Reading:
    """The command of a shell tool, read once for all hooks."""
    if __name__ not in call.worked_out:
        call.worked_out[__name__] = read_command(call.tool.command, call.cwd, call.tool.dialect)
    reading: Reading = call.worked_out[__name__]
    return reading


def commands_of(call: Call) -> list[Command]:
    """Empty for a command past the limits, which is the guard's to refuse."""
    try:
        return read_call(call).commands
    except LimitError:
        return []
