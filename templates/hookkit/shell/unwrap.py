"""Follows a command into the commands and the code that it runs."""

from __future__ import annotations

from hookkit.shell.builtins import with_shell_options
from hookkit.shell.command import Command, Context, Outcome, State
from hookkit.shell.expansion import REMOTE_HOME
from hookkit.shell.options import options_of
from hookkit.shell.words import UNKNOWN, Word, fill, is_known, joined
from hookkit.shell.wrappers import (
    GIT_BUILT_IN,
    INTERPRETERS,
    SHELLS,
    SQL_CLIENTS,
    TAKE_DATA,
    TASK_RUNNERS,
    WINDOWS_SHELLS,
    WRAPPERS,
    interpreter_of,
)
from hookkit.system.hints import Iterable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookkit.shell.origin import Origin
    from hookkit.shell.walking import Walking

_RUN_FILES = ("uv run", "bun run", "pipx run", "pdm run", "poetry run")
_LANGUAGES = {"py": "python", "js": "node", "mjs": "node", "ts": "node"}
_FRAMEWORKS = ("manage.py", "flask", "rails", "rake", "artisan", "prisma")
_SEEDS = {
    "db seed": ("prisma/seed.ts", "prisma/seed.js", "prisma/seed.mjs"),
    "db:seed": ("db/seeds.rb", "database/seeders/DatabaseSeeder.php"),
}
_STDIN_NAMES = ("-", "/dev/stdin")
# A package manager's own subcommands that are named like other programs.
_NOT_PROGRAMS = ("rm", "unlink", "install", "link", "patch", "ls", "env", "test", "set")


def unwrap(walker: Walking, command: Command) -> Outcome | None:
    """Gives an outcome only when the inner command ran in the same shell."""
    program = command.program
    context = command.context.deeper(wrappers=(*command.wrappers, program))
    if walker.follows and not command.remote and _runs_task(command):
        from hookkit.shell.tasks import follow_task

        if follow_task(walker, command, context.but(dialect="sh")):
            return None
    if walker.follows and program in _FRAMEWORKS:
        _framework_file(walker, command, context)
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
    elif program == "git":
        return _git_alias(walker, command, context) if walker.follows else None
    elif program in SQL_CLIENTS:
        if walker.follows:
            from hookkit.shell.sql_files import follow_sql_files

            follow_sql_files(walker, command, context)
    elif not _by_path(walker, command, context) and walker.follows and program not in TAKE_DATA:
        from hookkit.shell.guessing import follow_unknown

        follow_unknown(walker, command, context)
    return None


def _runs_task(command: Command) -> bool:
    return command.program in TASK_RUNNERS or (
        command.program == "node" and "--run" in command.args
    )


def _git_alias(walker: Walking, command: Command, context: Context) -> Outcome | None:
    operands = options_of("git", command.args, options_first=True).operands
    if not operands or operands[0] in GIT_BUILT_IN:
        return None
    from hookkit.shell.git_aliases import follow_alias

    return follow_alias(walker, command, context)


def _by_path(walker: Walking, command: Command, context: Context) -> bool:
    """Follows a script that is run as a program."""
    name = command.name
    if "/" not in name and not name.lower().endswith((".bat", ".cmd", ".ps1")):
        return False
    if "#!" in command.wrappers[-2:-1]:  # its interpreter has just been followed
        return False
    code = _file_text(walker, command, name) if "/" in name else ""
    if code and not code.startswith("#!"):
        walker.run_shell(code, new_shell(command.state, command.args), context)
        return True
    from hookkit.shell.origin import Origin
    from hookkit.shell.scripts import interpreter_named_by, run_script, script_at

    script = Origin(name, code) if code else script_at(walker, command, name)
    if script is None:
        return False
    starter = interpreter_named_by(script)
    if starter[0] == "cmd":
        state = command.state.but(arguments=tuple(command.args))
        run_script(walker, script, state, context.but(dialect="cmd"))
    else:
        inner = context.but(wrappers=(*command.wrappers, "#!"), dialect="sh")
        walker.run([*starter, name, *command.args], command.text, command.state, inner)
    return True


def _script(walker: Walking, command: Command) -> Origin | None:
    """The file on disk that a shell or an interpreter was told to run, or is fed."""
    if not walker.follows:
        return None
    from hookkit.shell import scripts

    if command.script is not None and (not command.remote or not command.context.input_file):
        return scripts.script_at(walker, command, command.script)
    from hookkit.shell.origin import Origin

    files = scripts.files_fed_to(command)
    files += scripts.files_printed_by(list(command.code.sources if command.code else ()))
    text = scripts.text_of(walker, files[0]) if files else ""
    return Origin(files[0], text) if text else None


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
    if "each" in traits:
        for word in args:
            code = Word(word.replace("npm:", "npm run ", 1) if word.startswith("npm:") else word)
            if " " in code:
                walker.run_shell(code, new_shell(state, []), context.but(dialect="sh"))
        return None
    if text is not None or "joined" in traits:
        code = joined([text, *argv] if text is not None else argv)
        command.code = code or _text_of(command.stdin)
        if "same-shell" in traits:
            return walker.run_text(command.code, state, context)
        walker.run_shell(command.code, new_shell(state, []), context.but(dialect="sh"))
        return None
    argv = argv[1:] if argv[:1] in (["-"], ["--"]) else argv
    while argv and "=" in argv[0] and (variable := argv[0].partition("=")[0]).isidentifier():
        value = argv[0].reworded(argv[0][len(variable) + 1 :])
        state, argv = state.with_variables({variable: (value,)}).exporting([variable]), argv[1:]
    if not argv or ("by-name" in traits and argv[0] in _NOT_PROGRAMS):
        return None
    if name in _RUN_FILES and (language := _LANGUAGES.get(argv[0].rpartition(".")[2])):
        argv = [Word(language), *argv]
    command.printed = []  # the inner command's output takes the wrapper's place
    program = argv[0].reworded(argv[0][0] + argv[0][1:].partition("@")[0]) if argv[0] else argv[0]
    outcome = walker.run([program, *argv[1:]], command.text, state, context, command.redirects)
    return outcome if "same-shell" in traits else None


def new_shell(state: State, args: list[Word]) -> State:
    relaxed = state.but(exits_on_error=False, refuses_unset=False)
    return relaxed.but(variables=state.environment(), arguments=tuple(args))


def _text_of(producers: Iterable[Command | Word]) -> Word:
    from hookkit.shell.outputs import printed_by

    return joined(printed_by(producers), "\n")


def _file_text(walker: Walking, command: Command, file: Word) -> Word:
    """What a script holds, when this same command line made it."""
    if file in _STDIN_NAMES:
        command.code = _text_of(command.stdin)
    elif file == "/dev/fd/63":
        command.code = _text_of(file.sources)
    else:
        command.script = file
        writers = walker.writers.get(command.state.path_of(file))
        only_adds = writers and writers[0].appends and walker.follows  # to what is on disk
        command.code = _text_of(writers) if writers and not only_adds else None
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
    state = with_shell_options(new_shell(command.state, args), options)
    if not is_known(code[:1]) or not code:
        if command.program not in SHELLS and command.script is not None and walker.follows:
            from hookkit.shell.scripts import source_script

            return source_script(walker, command, command.script, context)
        if script := _script(walker, command):
            from hookkit.shell.scripts import run_script

            run_script(walker, script, state, context)
            return None
    if not code:
        return None
    command.printed = []
    if command.program not in SHELLS:
        return walker.run_text(code, command.state, context)
    walker.run_shell(code, state, context)
    return None


def _windows_shell(walker: Walking, command: Command, context: Context) -> None:
    args = command.args
    lowered = [arg.lower() for arg in args]
    starts = ("/c", "//c", "/k", "-c", "-command")
    files = [at for at, arg in enumerate(lowered) if arg.endswith(".ps1") and " -" not in arg]
    if files and not set(starts) & set(lowered[: files[0]]):
        from hookkit.shell.scripts import run_script, script_at

        command.script = args[files[0]]
        if script := script_at(walker, command, command.script.replace("\\", "/")):
            run_script(walker, script, command.state, context.but(dialect="powershell", stdin=()))
        return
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
    elif language in ("deno", "tsx") and args[:1] in (["run"], ["watch"]):
        args = args[1:]
    if language.startswith("py") and "-m" in args[:4]:
        command.printed = []
        module = args[args.index(Word("-m")) + 1 :]
        walker.run(module, command.text, command.state, context)
        command.script = Word("".join(module[:1]).replace(".", "/") + ".py")
        _interpreted_file(walker, command, context)
        command.script = None
        return
    options = options_of(language, args, options_first=True)
    if pieces := options.values(*INTERPRETERS[language].split()):
        command.code = joined(pieces, "\n")
    elif not options.has("-m", "--version", "-V", "-v", "--check", "-c", "-l"):
        file = options.operands[0] if options.operands else Word("-")
        if not _file_text(walker, command, file) and command.script:  # such as manage.py
            named = context.but(wrappers=(*command.wrappers, "#!", language))
            walker.run(options.operands, command.text, command.state, named)
        if not command.code or not command.code.known:
            _interpreted_file(walker, command, context)
    if command.code:
        from hookkit.shell.inline import run_inline

        run_inline(walker, command, context.but(text=command.text, dialect="sh", stdin=()))


def _framework_file(walker: Walking, command: Command, context: Context) -> None:
    """The seeds of a project, or a file that is given to its framework's shell."""
    from hookkit.shell.scripts import files_fed_to, script_at

    line = f" {' '.join(command.args)} "
    files = [file for words, names in _SEEDS.items() if f" {words} " in line for file in names]
    if not set(command.args).isdisjoint(("shell", "runner", "r", "console", "tinker")):
        files += [*command.args[1:], *files_fed_to(command)]
    for script in filter(None, (script_at(walker, command, file) for file in files)):
        _interpreted_file(walker, command, context, script)


def _interpreted_file(
    walker: Walking, command: Command, context: Context, script: Origin | None = None
) -> None:
    if script := script or _script(walker, command):
        from hookkit.shell.inline import run_inline
        from hookkit.shell.scripts import enter

        inner = context.but(dialect="sh", stdin=(), input_file="")
        enter(walker, script, inner, lambda entered: run_inline(walker, command, entered))
