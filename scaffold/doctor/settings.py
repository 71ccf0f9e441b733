"""The settings files that Claude Code loads for a project, and the handlers in them."""

import json
import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, NoReturn

from scaffold.doctor.findings import Edit, Finding, Place, Repair, finding
from scaffold.doctor.json_text import JsonText, Keys, without_comments, without_trailing_commas
from scaffold.doctor.source import BOM, conflict_line, line_at, read_text
from scaffold.repo import SETTINGS
from scaffold.settings.contract import EventSpec, contract

USER, PROJECT, LOCAL = "user", "project", "local"
LOCAL_SETTINGS = ".claude/settings.local.json"
Table = dict[str, Any]


@dataclass(eq=False)
class SettingsFile:
    path: Path
    scope: str
    data: Table = field(default_factory=dict)  # empty when the file does not parse
    json: JsonText = field(default_factory=lambda: JsonText("{}"))
    faults: list[Finding] = field(default_factory=list)  # found while reading it

    def place(self, *keys: str | int) -> Place:
        return Place(self.path, self.json.line_at(self.json.span(keys).key_start))

    def repair(self, *edits: Edit) -> Repair:
        return Repair(self.path, edits)

    def table(self, name: str) -> Table:
        return self.data[name] if isinstance(self.data.get(name), dict) else {}

    @cached_property
    def groups(self) -> list["Group"]:
        """The well-formed ones, under events that are known or misspelt."""
        events = contract().events
        return [
            Group(self, ("hooks", name, position), events[meant], fields)
            for name, entries in self.table("hooks").items()
            if isinstance(entries, list) and (meant := contract().event_meant_by(name))
            for position, fields in enumerate(entries)
            if isinstance(fields, dict) and isinstance(fields.get("hooks"), list)
        ]


@dataclass(eq=False)
class Entry:
    """An object somewhere under "hooks"."""

    file: SettingsFile
    keys: Keys
    event: EventSpec
    fields: Table

    def place(self, *keys: str | int) -> Place:
        return self.file.place(*self.keys, *keys)

    def text(self, name: str) -> str:
        return self.fields[name] if isinstance(self.fields.get(name), str) else ""

    def edit(self, name: str, value: Any) -> Edit:
        if name in self.fields:
            return self.file.json.replace((*self.keys, name), value)
        return self.file.json.add(self.keys, name, value)

    def setting(self, name: str, value: Any) -> Repair:
        return self.file.repair(self.edit(name, value))

    def removing(self, name: str) -> Repair:
        return self.file.repair(self.file.json.remove((*self.keys, name)))


@dataclass(eq=False)
class Group(Entry):
    @cached_property
    def handlers(self) -> list["Handler"]:
        return [
            Handler(self.file, (*self.keys, "hooks", n), self.event, fields, self.text("matcher"))
            for n, fields in enumerate(self.fields["hooks"])
            if isinstance(fields, dict)
        ]


@dataclass(eq=False)
class Handler(Entry):
    matcher: str

    @property
    def command(self) -> str:
        return self.text("command") if self.fields.get("type", "command") == "command" else ""

    @property
    def args(self) -> list[str] | None:
        """None in shell form."""
        args = self.fields.get("args")
        return [str(arg) for arg in args] if isinstance(args, list) else None

    @property
    def timeout(self) -> float | None:
        timeout = self.fields.get("timeout")
        return timeout if type(timeout) in (int, float) and timeout and timeout > 0 else None

    @property
    def is_async(self) -> bool:
        return True in (self.fields.get("async"), self.fields.get("asyncRewake"))

    @property
    def fails_closed(self) -> bool:
        is_obeyed = "guard" in self.event.can and not self.is_async
        return is_obeyed and self.fields.get("onFailure") == "block"


def user_folder() -> Path:
    return Path(os.environ.get("CLAUDE_CONFIG_DIR") or Path.home() / ".claude")


def load_all(root: Path) -> Iterator[SettingsFile]:
    """From the weakest to the one that wins."""
    user = user_folder() / "settings.json"
    for scope, path in ((USER, user), (PROJECT, root / SETTINGS), (LOCAL, root / LOCAL_SETTINGS)):
        is_user_file_again = scope == PROJECT and os.path.realpath(path) == os.path.realpath(user)
        if os.path.lexists(path) and not is_user_file_again:
            yield load(path, scope)


def load(path: Path, scope: str) -> SettingsFile:
    file = SettingsFile(path, scope)
    try:
        text = read_text(path)
        if line := conflict_line(text):
            file.faults += [
                finding("conflict-markers", Place(path, line), "A merge is unfinished.")
            ]
        elif text.strip(f"{BOM} \t\r\n"):
            _parse(file, text)
    except OSError as error:
        file.faults += [finding("unreadable-file", Place(path), f"{error.strerror}.")]
    except RecursionError:
        file.faults += [finding("unreadable-file", Place(path), "It is nested too deeply.")]
    except ValueError as error:
        place = Place(path, getattr(error, "lineno", 1))
        problem = f"It is not valid JSON: {getattr(error, 'msg', error)}."
        file.faults += [finding("settings-syntax", place, problem, fix="Make it plain UTF-8 JSON.")]
    return file


def _parse(file: SettingsFile, text: str) -> None:
    """Reads past comments and trailing commas, so that one run shows every fault."""
    plain = " " + text[1:] if text.startswith(BOM) else text
    comments, commas = list[int](), list[int]()
    try:
        data = json.loads(plain, parse_constant=_refuse_constant)
    except ValueError:
        plain, comments = without_comments(plain)
        plain, commas = without_trailing_commas(plain)
        data = json.loads(plain, parse_constant=_refuse_constant)
    if not isinstance(data, dict):
        raise ValueError("the outermost value must be an object")
    file.json, file.data = JsonText(plain), data
    if comments:
        place = Place(file.path, line_at(text, comments[0]))
        fix = "Remove the comments."
        file.faults += [finding("settings-syntax", place, "JSON has no comments.", fix=fix)]
    if commas:
        place = Place(file.path, line_at(text, commas[0]))
        repair = file.repair(*(Edit(comma, comma + 1, "") for comma in commas))
        problem, fix = "JSON has no trailing commas.", "Remove the comma."
        file.faults += [finding("settings-syntax", place, problem, fix=fix, repair=repair)]


def _refuse_constant(name: str) -> NoReturn:
    raise ValueError(f"JSON has no {name}")
