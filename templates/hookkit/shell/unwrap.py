"""Follows a command into the commands and the code that it runs."""

from __future__ import annotations

from hookkit.shell.builtins import with_shell_options
from hookkit.shell.command import Command, Context, Outcome, State
from hookkit.shell.expansion import REMOTE_HOME
from hookkit.shell.options import options_of
from hookkit.shell.words import UNKNOWN, Word, fill, joined
from hookkit.shell.wrappers import INTERPRETERS, SHELLS, WINDOWS_SHELLS, WRAPPERS, interpreter_of
from hookkit.system.hints import Iterable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookkit.shell.walking import Walking

_STDIN_NAMES = ("-", "/dev/stdin")
# A package manager's own subcommands that are named like other programs.
_NOT_PROGRAMS = ("rm", "unlink", "install", "link", "patch", "ls", "env", "test", "set")


def unwrap(walker: Walking, command: Command) -> Outcome | None:
    """Gives an outcome only when the inner command ran in the same shell."""
    program = command.program
    context = command.context.deeper(wrappers=(*command.wrappers, program))
    if found := _table_entry(command):
        return _follow_table(walker, command, context, *found)
    if program in SHELLS or program in ("source", "."):
        return _shell(walker, command, context.but(dialect="sh"))
    if program in WINDOWS_SHELLS or program == "iex":
        _windows_shell(walker, command, context)
    elif program in ("xargs", "parallel"):
        _xargs(walker, command, context)
    elif program in ("find", "fd"):
        from hookkit.shell.find import commands_run_by

        for argv in commands_run_by(command):
            walker.run(argv, command.text, command.state, context.but(dialect="sh"))
    elif interpreter_of(program):
        _interpreter(walker, command, context)
    elif "/" in command.name and (code := _file_text(walker, command, command.name)):
        walker.run_shell(code, _new_shell(command.state, command.args), context)
    return None


def _table_entry(command: Command) -> tuple[str, list[Word]] | None:
    """The longest name in the table that starts the command, and the arguments after it."""
    name, args = command.program, command.args
    found = (name, args) if name in WRAPPERS else None
    while any(key.startswith(name + " ") for key in WRAPPERS):
        operands = options_of(name, args, options_first=True).operands
        if not operands:
            break
        name, args = f"{name} {operands[0]}", operands[1:]
        found = (name, args) if name in WRAPPERS else found
    return found


def _follow_table(
    walker: Walking, command: Command, context: Context, name: str, args: list[Word]
) -> Outcome | None:
    skipped, listed_traits = WRAPPERS[name]
    traits = listed_traits.split()
    options = options_of(name, args, options_first=True)
    argv = options.operands
    if skipped:  # more options may follow the skipped operand
        later = options_of(name, argv[1:], options_first=True)
        options.given += later.given
        argv = later.operands[skipped - 1 :]
    if name.startswith("mise") and "--" in argv:
        argv = argv[argv.index(Word("--")) + 1 :]
    if name == "command" and options.has("-v", "-V"):
        return None
    state = command.state
    if "remote" in traits:
        state = State(REMOTE_HOME, {})
        is_new = name in ("docker run", "podman run")
        mounts = options.has("-v", "--volume", "--mount", "--volumes-from")
        context = context.but(remote=True, throwaway=is_new and not mounts)
    for folder in options.values(*[trait[3:] for trait in traits if trait.startswith("cd=")]):
        state = state.but(folder=state.path_of(folder), folder_if_cd_failed="")
    text = options.value(*[trait for trait in traits if trait[0] == "-"])
    if text is not None or "joined" in traits:
        code = joined([text, *argv] if text is not None else argv)
        command.code = code or _text_of(command.stdin)
        if "same-shell" in traits:
            return walker.run_text(command.code, state, context)
        walker.run_shell(command.code, _new_shell(state, []), context.but(dialect="sh"))
        return None
    while argv and "=" in argv[0] and (variable := argv[0].partition("=")[0]).isidentifier():
        value = argv[0].reworded(argv[0][len(variable) + 1 :])
        state, argv = state.with_variables({variable: (value,)}).exporting([variable]), argv[1:]
    if not argv or ("by-name" in traits and argv[0] in _NOT_PROGRAMS):
        return None
    command.printed = []  # the inner command's output takes the wrapper's place
    program = argv[0].reworded(argv[0][0] + argv[0][1:].partition("@")[0]) if argv[0] else argv[0]
    outcome = walker.run([program, *argv[1:]], command.text, state, context, command.redirects)
    return outcome if "same-shell" in traits else None


def _new_shell(state: State, args: list[Word]) -> State:
    relaxed = state.but(exits_on_error=False, refuses_unset=False)
    return relaxed.but(variables=state.environment(), arguments=tuple(args))


def _text_of(producers: Iterable[Command | Word]) -> Word:
    from hookkit.shell.outputs import printed_by

    return joined(printed_by(producers), "\n")


def _file_text(walker: Walking, command: Command, file: Word) -> Word:
    """What a script holds, when this same command line made it. Files on disk are not read."""
    if file in _STDIN_NAMES:
        command.code = _text_of(command.stdin)
    elif file == "/dev/fd/63":
        command.code = _text_of(file.sources)
    else:
        command.script = file
        writer = walker.writers.get(command.state.path_of(file))
        command.code = _text_of([writer]) if writer else None
    return command.code or Word("")


def _shell(walker: Walking, command: Command, context: Context) -> Outcome | None:
    options = options_of("sh", command.args, options_first=True)
    operands = options.operands
    if options.has("-n", "--version", "--help"):
        return None
    if options.has("-c") and operands:
        code, args = operands[0], operands[2:]
        command.code = code
    else:
        reads_stdin = options.has("-s") or not operands
        redirected = [file for operator, file in command.redirects if operator == "<"]
        file = (redirected or [Word("-")])[0] if reads_stdin else operands[0]
        code, args = _file_text(walker, command, file), operands if reads_stdin else operands[1:]
        context = context.but(stdin=()) if reads_stdin else context
    if not code:
        return None
    command.printed = []
    if command.program not in SHELLS:
        return walker.run_text(code, command.state, context)
    state = with_shell_options(_new_shell(command.state, args), options)
    walker.run_shell(code, state, context)
    return None


def _windows_shell(walker: Walking, command: Command, context: Context) -> None:
    args = command.args
    lowered = [arg.lower() for arg in args]
    starts = ("/c", "//c", "/k", "-c", "-command")
    start = next((at + 1 for at, arg in enumerate(lowered) if arg in starts), 0)
    while lowered[start:] and lowered[start].startswith(("-no", "/d", "/s")):
        start += 1
    command.code = code = joined(args[start:]) or _text_of(command.stdin)
    dialect = WINDOWS_SHELLS.get(command.program, "powershell")
    walker.run_shell(code, command.state, context.but(dialect=dialect, stdin=()))


def _xargs(walker: Walking, command: Command, context: Context) -> None:
    from hookkit.shell.outputs import lines_fed_to

    options = options_of(command.program, command.args, options_first=True)
    argv, items = options.operands, lines_fed_to(command) or [Word(UNKNOWN)]
    if ":::" in argv:
        mark = argv.index(Word(":::"))
        argv, items = argv[:mark], argv[mark + 1 :]
    if command.program == "parallel":
        argv = [word.reworded(piece) for word in argv for piece in word.split()]
    context = context.but(stdin=(), dialect="sh")
    placeholder = options.value("-I", "-J", "-i", "--replace") or "{}"
    if any(placeholder in word for word in argv):
        for item in items:
            walker.run(fill(argv, placeholder, item), command.text, command.state, context)
    elif argv:
        if not options.has("-0", "--null", "-d"):
            items = [item.reworded(piece) for item in items for piece in item.split()]
        walker.run([*argv, *items], command.text, command.state, context)


def _interpreter(walker: Walking, command: Command, context: Context) -> None:
    language = interpreter_of(command.program)
    args = command.args
    if language == "deno" and args[:1] == ["eval"]:
        args = [Word("-e"), *args[1:]]
    if language.startswith("py") and "-m" in args[:4]:
        command.printed = []
        walker.run(args[args.index(Word("-m")) + 1 :], command.text, command.state, context)
        return
    options = options_of(language, args, options_first=True)
    if pieces := options.values(*INTERPRETERS[language].split()):
        command.code = joined(pieces, "\n")
    elif not options.has("-m", "--version", "-V", "-v"):
        file = options.operands[0] if options.operands else Word("-")
        if not _file_text(walker, command, file) and command.script:  # such as manage.py
            walker.run(options.operands, command.text, command.state, context)
    if command.code:
        from hookkit.shell.inline import run_inline

        run_inline(walker, command, context.but(text=command.text, dialect="sh", stdin=()))
