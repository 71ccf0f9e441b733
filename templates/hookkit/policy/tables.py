"""The policy as hooks read it. A table's class gives its keys, their types and their defaults."""

from __future__ import annotations

from hookkit.system.fastjson import Json
from hookkit.system.hints import Sequence

Complaint = tuple[tuple[str, ...], str]  # the keys that lead to a fault, and what it is
JOBS = ("format", "lint", "types", "test", "related")


class Table:
    def __init__(self, values: Json) -> None:
        vars(self).update(values)


class Paths(Table):
    allow: Sequence[str] = ()
    protect: Sequence[str] = ()
    secret: Sequence[str] = ()


class TeamRule(Table):
    """An entry of [[own-rules]]."""

    id = ""
    program = ""
    args: Sequence[str] = ()
    unless: Sequence[str] = ()
    verdict = "deny"
    reason = ""
    instead = ""
    stops: Sequence[str] = ()
    passes: Sequence[str] = ()


class TeamTools:
    """An entry of [[tools]]. A job that is switched off has an empty command."""

    def __init__(self, values: Json) -> None:
        self.package: str = values.get("package", ".")
        self.files: Sequence[str] | None = values.get("files")
        self.exclude: Sequence[str] = values.get("exclude", ())
        self.commands = {job: split_command(values[job] or []) for job in JOBS if job in values}


class Policy:
    def __init__(self, data: Json | None = None) -> None:
        self.data = data = data or {}  # checked, and as the lock file has it
        self.rules: dict[str, str] = data.get("rules", {})
        self.paths = Paths(data.get("paths", {}))
        self.team_rules = [TeamRule(entry) for entry in data.get("own-rules", ())]

    @property
    def tools(self) -> list[TeamTools]:
        return [TeamTools(entry) for entry in self.data.get("tools", ())]


def braced(placeholder: str) -> str:
    return "{" + placeholder + "}"


def split_command(command: str | list[str]) -> list[str]:
    """Raises ValueError for an unclosed quote."""
    if isinstance(command, list):
        return command
    if not any(special in command for special in "'\"\\"):
        return command.split()
    import shlex

    return shlex.split(command)
