"""What the log keeps of a tool call: what it was aimed at, never what it carried."""

from __future__ import annotations

from hookkit.core.call import Call
from hookkit.secrets.redaction import excerpt
from hookkit.system.fastjson import Json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookkit.shell.command import Command

MAX_SUMMARY_CHARS = 400
LEFT_OUT = "[text left out]"
LONGEST_READ = 100_000
# Programs whose output is spelled out in their arguments.
PRINTERS = ("echo", "printf", "awk", "jq", "yq")
# An inline script with none of these writes no file.
WRITING_WORDS = ("write", "open", "dump", "save", "append", "put", ">")
_IN_PLACE = ("-i", "i ", "i.", "ie ")
_NOT_FILES = ("2>&1", ">&2", ">/dev/null", "> /dev/null", "||")


def describe_call(call: Call) -> Json:
    tool = call.tool
    summary = _without_carried_text(tool.command, call.cwd, tool.dialect) if tool.command else ""
    described = {
        "tool": tool.name[:200],
        "call": call.id[:100],
        "input": excerpt(summary or tool.aim, MAX_SUMMARY_CHARS),
    }
    if call.subagent and call.subagent.role:
        described["agent"] = call.subagent.role[:100]
    return described


def _without_carried_text(command: str, cwd: str, dialect: str) -> str:
    """The command as it is, or, if it carries text, a list of its parts without that text."""
    if dialect == "sh" and not _may_carry_text(command):
        return command
    if dialect != "sh" and "]::" in command:  # the reader lists a .NET call's arguments apart
        return _first_word(command)
    from hookkit.shell import read_command
    from hookkit.shell.syntax import LimitError

    is_whole = len(command) <= LONGEST_READ
    try:
        reading = read_command(command if is_whole else _before_document(command), cwd, dialect)
    except LimitError:
        return _first_word(command)
    if not reading.understood or not reading.commands:
        return _first_word(command)
    carriers = _carriers(reading.commands)
    if is_whole and not carriers and "<<" not in command:
        return command
    return "; ".join(_parts(reading.commands, carriers))


def _may_carry_text(command: str) -> bool:
    """Spares most calls the import of the shell reader."""
    text = command.lower()
    for mark in _NOT_FILES:
        text = text.replace(mark, "")
    return (
        "<<" in text
        or (("sed " in text or "perl " in text) and any(flag in text for flag in _IN_PLACE))
        or ((">" in text or "|" in text) and any(name in text for name in PRINTERS))
        or (("'" in text or '"' in text) and any(word in text for word in WRITING_WORDS))
    )


def _first_word(command: str) -> str:
    start = command.lstrip()[:100] + " "
    end = next(at for at, char in enumerate(start) if not char.isalnum() and char not in "[]:._/-")
    return f"{start[:end]} {LEFT_OUT}".lstrip()


def _before_document(text: str) -> str:
    """Up to where the body of a here-document starts."""
    start = text.find("<<", 0, LONGEST_READ)
    end = text.find("\n", start, LONGEST_READ) if start >= 0 else -1
    return text[: end if end >= 0 else LONGEST_READ]


def _carriers(commands: list[Command]) -> dict[str, Command]:
    """By their source text, which a wrapper shares with what it runs."""
    writes_file = any(_written_files(command) or command.program == "tee" for command in commands)
    piped = {source for command in commands for source in command.upstream(through_args=False)}
    carriers: dict[str, Command] = {}
    for command in commands:
        is_captured = writes_file or (command in piped and not command.stdin)  # not a mere filter
        if (command.program in PRINTERS and is_captured) or _spells_out_text(command, is_captured):
            carriers.setdefault(command.text, command)
    return carriers


def _spells_out_text(command: Command, is_captured: bool) -> bool:
    text = command.text.lower()
    if command.context.dialect == "powershell" and (command.program == "tee" or "-value" in text):
        return True
    is_script = command.code is not None and "<<" not in text
    return (
        "<<<" in text
        or _edits_in_place(command)
        or (is_script and (is_captured or any(word in text for word in WRITING_WORDS)))
    )


def _edits_in_place(command: Command) -> bool:
    return command.program in ("sed", "gsed", "perl") and command.options.has("-i", "--in-place")


def _written_files(command: Command) -> list[str]:
    redirects = [(mark, file) for mark, file in command.redirects if mark != "<"]
    return [f"{mark} {file}" for mark, file in redirects if not file.startswith("/dev/")]


def _parts(commands: list[Command], carriers: dict[str, Command]) -> list[str]:
    from hookkit.shell.command import shown

    parts: dict[str, str] = {}
    for command in commands[:200]:  # more than a summary has room for
        text = command.text
        if text in parts:
            continue
        if command.code is not None or any(carried in text for carried in carriers):
            carrier = carriers.get(text, command)
            names_file = carrier.program == "tee" or _edits_in_place(carrier)
            target = carrier.args[-1:] if names_file else []
            words = [*carrier.wrappers, carrier.program, LEFT_OUT, *target]
            parts[text] = shown(" ".join(filter(None, words + _written_files(command))))
        else:
            parts[text] = f"{_before_document(text)} {LEFT_OUT}" if "<<" in text else text
    return list(parts.values())
