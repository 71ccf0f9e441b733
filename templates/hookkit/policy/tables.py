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
    tool = ""  # an MCP tool, in place of a program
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
        self.pass_env: Sequence[str] = values.get("pass_env", ())
        self.commands = {job: split_command(values[job] or []) for job in JOBS if job in values}


class Policy:
    def __init__(self, data: Json | None = None) -> None:
        self.data = data = data or {}  # checked, with its layers merged
        self.rules: dict[str, str] = data.get("rules", {})
        self.paths = paths = Paths(data.get("paths", {}))
        # `/data/` may be the machine's or the repo's, and to guard both is safe.
        paths.protect = [*paths.protect, *[f".{p}" for p in paths.protect if p[:1] == "/"]]
        paths.secret = [*paths.secret, *[f".{p}" for p in paths.secret if p[:1] == "/"]]
        self.team_rules = [TeamRule(entry) for entry in data.get("own-rules", ())]

    def allowed_for(self, rule: str) -> Sequence[str]:
        """A locked rule passes only the paths that were allowed when it was locked."""
        return self.paths.allow[: self.data.get("allowed-when-locked", {}).get(rule)]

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
