"""What belongs in each settings.json of a repo, how the file differs, and the merge."""

import copy
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any

from hookkit.policy import LOCK_FILE
from hookkit.state import read_json
from scaffold.repo import SETTINGS
from scaffold.settings_file import Json, SettingsError, SettingsFile
from scaffold.sync.handlers import Entry, for_package, our_entries
from scaffold.sync.partials import macros
from scaffold.sync.render import Answers

# `deny_rules` are those we added. `found_empty` names containers that were there before us.
Record = dict[str, list[str]]
NO_RECORD: Record = {"deny_rules": [], "found_empty": []}
ROOT = "."


@dataclass(frozen=True)
class Wanted:
    entries: list[Entry]
    rules: list[str]

    @classmethod
    def at(cls, package: str, pristine: Json, allowed: list[str]) -> "Wanted":
        entries, rules = our_entries(pristine), list(deny_rules_in(pristine))
        if package != ROOT:
            entries = [for_package(entry, package) for entry in entries]
            allowed = [rest for pattern in allowed if (rest := _seen_from(package, pattern))]
        if allowed:
            macros("deny_rules").add_exceptions(rules, allowed)
        return cls(entries, rules)


NOTHING = Wanted([], [])


def settings_name(package: str) -> str:
    return str(PurePosixPath(package, SETTINGS))


def root_record(answers: Answers) -> Record:
    return {key: answers.get(f"_{key}", []) for key in NO_RECORD}


def allowed_paths(root: Path) -> list[str]:
    allowed = _at(read_json(str(root / LOCK_FILE)), "policy", "paths", "allow")
    return [str(pattern) for pattern in allowed] if isinstance(allowed, list) else []


def deny_rules_in(settings: Json) -> list[Any]:
    rules = _at(settings, "permissions", "deny")
    return rules if isinstance(rules, list) else []


def differences(settings: Json, wanted: Wanted, record: Record) -> dict[str, list[str]]:
    """By kind. It is empty exactly when a merge would change nothing."""
    surplus, absent = our_entries(settings), []
    for entry in wanted.entries:
        if entry in surplus:
            surplus.remove(entry)
        else:
            absent.append(entry)
    altered = {f"{entry.hook} on {entry.event}" for entry in surplus}
    present = deny_rules_in(settings)
    found = {
        "tampered_handlers": sorted(altered),
        "missing_handlers": sorted({f"{e.hook} on {e.event}" for e in absent} - altered),
        "missing_deny_rules": [rule for rule in wanted.rules if rule not in present],
        "stale_deny_rules": [rule for rule in record["deny_rules"] if rule not in wanted.rules],
    }
    return {kind: names for kind, names in found.items() if names}


def merge(file: SettingsFile, wanted: Wanted, record: Record) -> tuple[bytes | None, Record]:
    """The file's new bytes, or None when it was ours and is now empty; and the new record."""
    if not differences(file.data, wanted, record):
        return file.raw, record
    _check_shape(file, wanted)
    settings, record = copy.deepcopy(file.data), dict(record)
    entries = [list(entry) for entry in copy.deepcopy(wanted.entries)]
    macros("merge").merge(settings, file.raw is not None, entries, wanted.rules, record)
    if not settings and "file" not in record["found_empty"] and not file.path.is_symlink():
        return None, record
    return file.encode(settings), record


def _check_shape(file: SettingsFile, wanted: Wanted) -> None:
    arrays = [("permissions", "deny"), *(("hooks", entry.event) for entry in wanted.entries)]
    for parent, key in arrays:
        if not isinstance(table := file.data.get(parent, {}), dict):
            raise SettingsError(f'"{parent}" in {file.path} must be an object. Correct it.')
        if not isinstance(table.get(key, []), list):
            raise SettingsError(f'"{parent}.{key}" in {file.path} must be an array. Correct it.')


def _seen_from(package: str, pattern: str) -> str:
    """A pattern of the root's as one of the package's. Empty if it matches nothing there."""
    from fnmatch import fnmatchcase

    parts = pattern.removeprefix("./").rstrip("/").split("/")
    if len(parts) == 1 and not pattern.startswith("./"):  # a bare name matches at any depth
        folders = PurePosixPath(package).parts
        return "**" if any(fnmatchcase(folder, parts[0]) for folder in folders) else pattern
    for folder in PurePosixPath(package).parts:
        if not parts or parts[0] == "**":
            break
        if not fnmatchcase(folder, parts.pop(0)):
            return ""
    return "./" + "/".join(parts or ["**"])


def _at(value: Any, *keys: str) -> Any:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value
