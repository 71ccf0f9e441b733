"""Follows the files that a database client is given, statement by statement."""

from __future__ import annotations

import re

from hookkit.shell.command import Command, Context
from hookkit.shell.origin import Origin
from hookkit.shell.scripts import enter, files_fed_to, files_printed_by, named_files, text_of
from hookkit.shell.words import Word

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookkit.shell.walking import Walking

_FILE_OPTIONS = ("-f", "--file", "-i", "-init", "-inputfile", "--queries-file", "--filename")
_INCLUDE = r"(?im)^\s*(?:\\ir?|\\include|\\\.|\.read|source|@)\s*['\"]?([^\s;'\"]+)"
# Strings, comments, the client's own commands, and the bodies of functions.
_NOT_CODE = (
    r"'[^']*(?:'|\Z)|--[^\n]*|/\*.*?(?:\*/|\Z)|^\s?(?:[\\.]\w|//|#)[^\n]*"
    r"|\bas\s+(\$\w*\$).*?(?:\1|\Z)|^go[ \t]*$"
)
_MAY_LOSE_DATA = r"\b(?:drop|truncate|delete|update|flush|remove)"
_MAKES_TABLE = r"create\s+(?:\w+\s+)?table\s+([^\s(]+)"


def follow_sql_files(walker: Walking, command: Command, context: Context) -> None:
    files = files_fed_to(command)
    if not command.remote:
        files += _named_by(command)
    waiting = list(dict.fromkeys(files))
    for path in waiting:  # it grows by the files that these include
        if text := text_of(walker, path):
            script = Origin(path, text)
            enter(walker, script, context, lambda inner: _record(walker, command, inner))
            for name in re.findall(_INCLUDE, text):
                nearby = command.state.but(folder=path.rpartition("/")[0])
                places = {command.state.path_of(name), nearby.path_of(name)}
                waiting += sorted(places.difference(waiting))


def _named_by(command: Command) -> list[str]:
    files = files_printed_by([source for arg in command.args for source in arg.sources])
    for before, arg in zip(["", *command.args], command.args):
        option, _, value = arg.partition("=")
        if option in _FILE_OPTIONS and value:
            files += named_files(command.state, arg.reworded(value))
        elif (
            before.lower() in _FILE_OPTIONS
            or (before[:1] == "-" and before[1:].isalpha() and before[-1] == "f")
            or (command.program.startswith("mongo") and arg.endswith(".js"))
        ):
            files += named_files(command.state, arg)
    typed = [*command.args, *(text for text in command.stdin if isinstance(text, Word))]
    return files + [command.state.path_of(n) for n in re.findall(_INCLUDE, "\n".join(typed))]


def _record(walker: Walking, command: Command, context: Context) -> None:
    """Each statement that may lose data, as if it were given to the client on its own."""
    assert context.origin
    script = context.origin
    flags = re.DOTALL | re.MULTILINE | re.IGNORECASE
    code = re.sub(_NOT_CODE, _blanked, script.text, flags=flags).lower()
    if re.search(r"\brollback\s*;", code) and not re.search(r"\bcommit\b", code):
        return
    if command.program.startswith(("mongo", "redis")):
        code = code.replace("\n", ";")
    made: set[str] = set()  # tables that hold only what this file put there
    for found in re.finditer(r"[^;\s][^;]*", code):
        statement = found[0].strip()
        if table := re.match(_MAKES_TABLE, statement):
            made.update({table[1]} - {"if"})
        elif re.search(_MAY_LOSE_DATA, statement) and made.isdisjoint(statement.split()[:5]):
            text = " ".join(statement.split())
            inner = context.but(origin=script.at(found.start()), stdin=(Word(text),))
            shown = " ".join(script.text[found.start() : found.end()][:300].split())
            walker.record(Command([command.name, *command.args], shown, command.state, inner))


def _blanked(found: re.Match[str]) -> str:
    """Of the same length, so that places still count."""
    return (";" if found[0].strip().lower() == "go" else "").ljust(len(found[0]))
