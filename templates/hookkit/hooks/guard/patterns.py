"""Patterns for commands, such as `docker|podman compose down -v|--volumes`.

The first word is the program. Words with a dash are options, which may stand anywhere. The
others are the first operands, in order, and `...` skips any number of operands. `|` separates
alternatives, and wildcards work as in a shell.
"""

from __future__ import annotations

from hookkit.shell.command import Command
from hookkit.shell.options import Options
from hookkit.shell.words import Word
from hookkit.system.hints import Sequence
from hookkit.system.wildcards import fits


def fits_any(command: Command, patterns: Sequence[str]) -> bool:
    return any(command_fits(command, pattern.split()) for pattern in patterns)


def command_fits(command: Command, pattern: Sequence[str]) -> bool:
    program, *words = pattern
    if not _is_one_of(command.program, program):
        return False
    operands = [word for word in words if word[:1] != "-"]
    options = [word for word in words if word[:1] == "-"]
    return _starts_with(command.args, operands) and all(
        _has_option(command.args, option) for option in options
    )


def _is_one_of(word: str, alternatives: str) -> bool:
    return any(fits(word, alternative) for alternative in alternatives.split("|"))


def _has_option(args: list[Word], alternatives: str) -> bool:
    spellings = [arg for arg in args if arg[:1] == "-"]
    spellings += [arg.reworded(f"{arg}={value}") for arg, value in zip(args, args[1:])]
    # Not by the option table: in `compose rm -fv`, -f is not the -f of `compose` itself.
    single_letters = [name for name, _ in Options(args).given if len(name) == 2]
    with_true = [arg.removesuffix("=true") for arg in spellings]
    return any(_is_one_of(word, alternatives) for word in (*spellings, *with_true, *single_letters))


def _starts_with(args: list[Word], operands: list[str]) -> bool:
    """A word after an option may be that option's value, so it may also be passed over."""
    matched = {0}  # how many of the operands each way of reading has matched
    may_be_value = False
    for arg in args:
        if len(operands) in matched or not matched:
            break
        if arg[:1] in ("-", "+"):
            may_be_value = "=" not in arg
            continue
        ways, matched = matched, set(matched) if may_be_value else set()
        for count in ways:
            wanted = count
            if operands[count] == "...":
                matched.add(count)
                wanted += 1
            if _is_one_of(arg, operands[wanted]):
                matched.add(wanted + 1)
        may_be_value = False
    return len(operands) in matched
