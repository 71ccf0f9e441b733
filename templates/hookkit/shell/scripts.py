"""Reads the files that a command runs, and follows them."""

from __future__ import annotations

import os

from hookkit.shell.command import Command, Context, Outcome, State, Variables
from hookkit.shell.origin import Origin
from hookkit.shell.syntax import MAX_CHARACTERS, LimitError
from hookkit.shell.words import Word, is_known, joined
from hookkit.system import paths
from hookkit.system.hints import Callable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookkit.shell.walking import Walking

# What lies here is an installed program, which is judged by its name.
_INSTALLED = ("/node_modules/", "/site-packages/", "/.venv/", "/venv/", "/vendor/bin/")
_SYSTEM = ("/bin/", "/sbin/", "/usr/bin/", "/usr/sbin/", "/usr/lib/", "/usr/share/", "/nix/")
_MOST_REENTRIES = 2


def text_of(walker: Walking, path: str) -> str:
    """What a file will hold when the command runs. Nothing for a missing or a binary file."""
    written = ""
    if writers := walker.writers.get(path):
        from hookkit.shell.outputs import printed_by

        written = joined(printed_by(writers), "\n")
        if is_known(written[:1]) and not writers[0].appends:
            return written
    if not is_known(path) or "\0" in path or not os.path.isfile(path):
        return written
    try:
        with open(path, "rb") as file:
            start = file.read(512)
            is_wide = start[:2] in (b"\xff\xfe", b"\xfe\xff")  # as Windows PowerShell saves
            if b"\0" in start and not is_wide:
                return ""
            data = start + file.read(MAX_CHARACTERS)
    except OSError:
        return written
    if len(data) > MAX_CHARACTERS:
        walker.reading.unread.append((path, f"it is longer than {MAX_CHARACTERS:,} bytes"))
    text = data.decode("utf-16" if is_wide else "utf-8-sig", "replace").replace("\r\n", "\n")
    return f"{text}\n{written}" if written else text


def script_at(walker: Walking, command: Command, file: str) -> Origin | None:
    """The script that a command names, unless it is out of reach or an installed program."""
    if not walker.follows or command.remote:
        return None
    path = command.state.path_of(file)
    if path.startswith(_SYSTEM) or any(folder in path for folder in _INSTALLED):
        return None
    text = text_of(walker, path)
    return Origin(path, text) if text else None


def files_fed_to(command: Command) -> list[str]:
    """The files on this machine that reach a command's input, by `<` or through `cat`."""
    if not command.stdin:
        return [command.context.input_file] if command.context.input_file else []
    return files_printed_by(list(command.upstream(through_args=False)))


def files_printed_by(commands: list[Command]) -> list[str]:
    readers = [each for each in commands if each.program == "cat" and not each.remote]
    return [
        path
        for reader in readers
        for name in [*reader.options.operands, *filter(None, [reader.context.input_file])]
        for path in named_files(reader.state, name if isinstance(name, Word) else Word(name))
    ]


def named_files(state: State, word: Word) -> list[str]:
    if not word.glob:
        return [state.path_of(word)]
    from hookkit.system.file_walk import expand

    return sorted(expand(state.path_of(word), word.glob))


def enter(
    walker: Walking, script: Origin, context: Context, run: Callable[[Context], Outcome | None]
) -> Outcome | None:
    """Runs code from a file. One that runs itself is judged twice, and then adds nothing new."""
    key = (script.file, script.first_line, script.task)
    if context.scripts.count(key) >= _MOST_REENTRIES:
        return None
    try:
        return run(
            context.but(origin=script, source=script, scripts=(*context.scripts, key), text="")
        )
    except (LimitError, RecursionError) as error:
        if context.scripts:
            raise
        why = str(error) if isinstance(error, LimitError) else "it is nested too deeply"
        walker.reading.unread.append((script.file, why))
        walker.renew_limits()
        return None


def run_script(walker: Walking, script: Origin, state: State, context: Context) -> None:
    """In a shell of its own, which knows where it lies."""
    here, folder = (Word(script.file),), (Word(paths.parent_of(script.file)),)
    known: Variables = {
        "0": here,
        "BASH_SOURCE": here,
        "PSSCRIPTROOT": folder,
        "PSCOMMANDPATH": here,
    }
    known["~DP0"] = (Word(f"{folder[0]}/"),)
    start = state.with_variables(known)
    enter(walker, script, context, lambda inner: walker.run_shell(script.text, start, inner))


def source_script(
    walker: Walking, command: Command, file: Word, context: Context
) -> Outcome | None:
    """In the same shell. Files of settings stay closed, since their values may be secrets."""
    name = paths.name_of(file).lower()
    holds_settings = name.startswith((".", "env.", "secret", "credential")) or name.endswith(".env")
    script = None if holds_settings else script_at(walker, command, file)
    if script is None:
        return None
    before = command.state
    start = before.with_variables({"BASH_SOURCE": (Word(script.file),)})
    start = start.but(arguments=tuple(command.args[1:]) or before.arguments)

    def run(inner: Context) -> Outcome:
        return walker.until("return", lambda: walker.run_text(script.text, start, inner))

    outcome = enter(walker, script, context, run)
    if not outcome or not outcome[0]:
        return None
    own = {"BASH_SOURCE": before.variables.get("BASH_SOURCE", ())}
    ends = [end.with_variables(own).but(arguments=before.arguments) for end in outcome[0]]
    return ends, ends


def interpreter_named_by(script: Origin) -> list[Word]:
    """The start of the command line that runs a script which is called by its path."""
    if script.text.startswith("#!"):
        words = script.text[2:300].partition("\n")[0].split()
        return [Word(word) for word in words] or [Word("sh")]
    suffix = script.file.lower().rpartition(".")[2]
    by_suffix = {
        "ps1": "pwsh -File",
        "bat": "cmd /c",
        "cmd": "cmd /c",
        "py": "python",
        "js": "node",
    }
    return [*map(Word, by_suffix.get(suffix, "sh").split())]
