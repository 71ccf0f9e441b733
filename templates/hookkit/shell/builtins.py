"""The commands that change the shell's own state, or tell something about it."""

from __future__ import annotations

import os

from hookkit.shell.command import State
from hookkit.shell.expansion import REMOTE_HOME, not_empty
from hookkit.shell.options import Options
from hookkit.shell.words import SOMETHING, UNKNOWN, Word, is_known
from hookkit.system import paths

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from hookkit.shell.command import Command, Variables
    from hookkit.shell.walker import Outcome, Walker

_LONGEST_FOLDER = 500  # keeps a long run of `cd` linear
_MOST_LINKS = 50
_FILE_TESTS = ("-e", "-f", "-d", "-s", "-r")


def exported(variables: Variables) -> Variables:
    return {**variables, **{f"+{name}": () for name in variables}}


def _changed(command: Command, changes: Variables) -> Outcome:
    after = [command.state.with_variables(changes)]
    return after, after


def _cd(walker: Walker, command: Command) -> Outcome:
    state = command.state
    stack = state.variables.get("DIRSTACK", ())
    operands = Options(command.args).operands
    if command.program == "popd":
        operands, stack = list(stack[-1:]) or [Word(".")], stack[:-1]
    elif command.program == "pushd":
        stack = (*stack, Word(state.folder))
    target = operands[0] if operands else Word(REMOTE_HOME if command.remote else walker.home)
    if target == "-":
        target = state.variables.get("OLDPWD", (Word(SOMETHING),))[0]
    folder = paths.normal(paths.absolute(target, state.folder))
    if len(folder) > _LONGEST_FOLDER:
        folder = f"{folder[:_LONGEST_FOLDER]}{SOMETHING}"
    variables = state.with_variables({"OLDPWD": (Word(state.folder),), "DIRSTACK": stack}).variables
    arrived = State(folder, variables, state.folder_if_cd_failed if target[:1] != "/" else "")
    if folder in walker.made_folders or any(s.program == "mktemp" for s in target.sources):
        return [arrived], [arrived]
    if not is_known(folder) or target.glob or (os.path.isdir(folder) and not command.remote):
        # Failure is unlikely, so it is kept in mind only for deleting everything in sight.
        return [arrived], [State(folder, variables, state.folder_if_cd_failed or state.folder)]
    return [arrived], [state]


def _mkdir(walker: Walker, command: Command) -> Outcome:
    for operand in Options(command.args, "-m --mode").operands:
        walker.made_folders.add(paths.normal(paths.absolute(operand, command.state.folder)))
    return [command.state], [command.state]


def _tee(walker: Walker, command: Command) -> Outcome:
    for operand in Options(command.args).operands:
        walker.writers[paths.normal(paths.absolute(operand, command.state.folder))] = command
    return [command.state], [command.state]


def _declare(_: Walker, command: Command) -> Outcome:
    options = Options(command.args)
    changes: Variables = {}
    for operand in options.operands:
        name, equals, value = operand.partition("=")
        if equals and name.isidentifier():
            changes[name] = (operand.reworded(value),)
        if command.program == "export" or options.has("-x"):
            changes[f"+{name}"] = ()
    return _changed(command, changes)


def _unset(_: Walker, command: Command) -> Outcome:
    names = [name for name in command.args if name.isidentifier()]
    return _changed(command, dict.fromkeys(names, (Word(UNKNOWN),)))


def _set(_: Walker, command: Command) -> Outcome:
    options = Options(command.args, "-o", options_first=True)
    if options.operands and options.operands[0][:1] == "+":
        turned_off = {f"-{letter}" for letter in options.operands[0]}
        kept = {k: v for k, v in command.state.variables.items() if k not in turned_off}
        after = [State(command.state.folder, kept, command.state.folder_if_cd_failed)]
        return after, after
    changes: Variables = {
        flag: ()
        for flag, name in (("-e", "errexit"), ("-u", "nounset"))
        if options.has(flag) or name in options.values("-o")
    }
    if options.operands:
        changes["@"] = tuple(options.operands)
    return _changed(command, changes)


def _shift(_: Walker, command: Command) -> Outcome:
    return _changed(command, {"@": command.state.variables.get("@", (Word(UNKNOWN),) * 9)[1:]})


def _read(_: Walker, command: Command) -> Outcome:
    from hookkit.shell.outputs import lines_fed_to

    names = Options(command.args, "-d -n -N -p -t -u").operands or [Word("REPLY")]
    lines = lines_fed_to(command) if len(names) == 1 else [Word(SOMETHING)]
    states = [
        command.state.with_variables({name: (not_empty(line),) for name in names if name})
        for line in lines or [Word(SOMETHING)]
    ]
    return states, [command.state]


def _mapfile(_: Walker, command: Command) -> Outcome:
    from hookkit.shell.outputs import lines_fed_to

    names = Options(command.args, "-d -n -O -s -u").operands or [Word("MAPFILE")]
    return _changed(command, {names[0] or "_": tuple(lines_fed_to(command))})


def _ln(_: Walker, command: Command) -> Outcome:
    operands = Options(command.args).operands
    if len(operands) != 2:
        return _changed(command, {})
    link = paths.normal(paths.absolute(operands[1], command.state.folder))
    target = paths.absolute(operands[0], paths.parent_of(link))
    if os.path.isdir(link):  # the link goes inside it
        link, target = f"{link}/{paths.name_of(target)}", paths.absolute(operands[0], link)
    links = command.state.variables.get(">", ())[-_MOST_LINKS * 2 :]
    return _changed(command, {">": (*links, Word(link), Word(target))})


def _test(_: Walker, command: Command) -> Outcome:
    """Learns from a plain test that a variable is not empty, or that a file is missing."""
    args = [arg for arg in command.args if arg != "]"]
    state = when_true = when_false = command.state
    negated = args[:1] == ["!"]
    if len(args) - negated == 2:
        test, subject = args[-2:]
        if not subject.strip(UNKNOWN):
            tested = _with_tested_variable(command)
            when_true, when_false = (state, tested) if test == "-z" else (tested, state)
        elif test in _FILE_TESTS:
            path = paths.normal(paths.absolute(subject, state.folder))
            when_false = state.with_variables({f"!{path}": ()})
    return ([when_false], [when_true]) if negated else ([when_true], [when_false])


def _with_tested_variable(command: Command) -> State:
    after_dollar = command.text.partition("$")[2].lstrip("{")
    name = "".join([c if c.isalnum() or c == "_" else " " for c in after_dollar]).split()[:1]
    return command.state.with_variables(dict.fromkeys(name, (Word(SOMETHING),)))


def _trap(walker: Walker, command: Command) -> Outcome:
    walker.traps += Options(command.args).operands[:1]
    return [command.state], [command.state]


def _leave(_: Walker, __: Command) -> Outcome:
    return [], []


BUILTINS: dict[str, Callable[[Walker, Command], Outcome]] = {
    **dict.fromkeys(("cd", "pushd", "popd"), _cd),
    **dict.fromkeys(("export", "local", "declare", "typeset", "readonly"), _declare),
    **dict.fromkeys(("test", "[", "[["), _test),
    **dict.fromkeys(("exit", "return", "break", "continue"), _leave),
    **dict.fromkeys(("mapfile", "readarray"), _mapfile),
    "ln": _ln,
    "mkdir": _mkdir,
    "read": _read,
    "set": _set,
    "shift": _shift,
    "tee": _tee,
    "trap": _trap,
    "unset": _unset,
}
