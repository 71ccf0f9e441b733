"""Bringing the rendered files up to date while keeping local edits."""

import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from scaffold.sync.git import git
from scaffold.sync.plan import Plan
from scaffold.sync.template import Files, file_hash, with_lf

CONFLICT_MARKER = b"<<<<<<< before updating"
_MOST_CONFLICTS = 127  # `git merge-file` exits with their number, up to this


class OnConflict(StrEnum):
    STOP = "stop"
    MARK = "mark"
    OVERWRITE = "overwrite"


@dataclass(frozen=True)
class Baseline:
    """What the files were before anyone edited them."""

    hashes: dict[str, set[str]]  # a file that has one of these has no local edits
    # Costs a render of the old revision. None when that cannot be had.
    original: Callable[[], Files | None]

    def is_pristine(self, name: str, data: bytes) -> bool:
        return file_hash(data) in self.hashes.get(name, ())


NO_BASELINE = Baseline({}, dict)


def plan_files(plan: Plan, baseline: Baseline, new: Files, on_conflict: OnConflict) -> None:
    for name, wanted in sorted(new.items()):
        found = plan.read(name)
        if found is not None and with_lf(found) == wanted:
            if name.startswith(".claude/"):  # a shell script with CRLF does not run
                plan.change(name, found, wanted)
        elif found is None or baseline.is_pristine(name, found):
            plan.change(name, found, wanted)
        elif baseline.hashes.get(name) != {file_hash(wanted)}:
            _merge_edits(
                plan, name, found, (baseline.original() or {}).get(name), wanted, on_conflict
            )


def plan_removals(plan: Plan, baseline: Baseline, names: set[str]) -> None:
    for name in sorted(names):
        if (found := plan.read(name)) is not None:
            if not baseline.is_pristine(name, found):
                plan.back_up(name, found)
            plan.change(name, found, None)


def _merge_edits(
    plan: Plan, name: str, found: bytes, old: bytes | None, new: bytes, on_conflict: OnConflict
) -> None:
    merged = _three_way(with_lf(found), old or b"", new)
    if CONFLICT_MARKER not in merged:
        plan.merged.append(name)
    elif on_conflict is OnConflict.OVERWRITE:
        plan.back_up(name, found)
        merged = new
    else:
        plan.conflicts.append(name)
    plan.change(name, found, merged)


def _three_way(local: bytes, old: bytes, new: bytes) -> bytes:
    """With the labels that stock copier gives its markers."""
    versions = {"before updating": local, "last update": old, "after updating": new}
    with tempfile.TemporaryDirectory(prefix="claude-hooks-") as scratch:
        for label, data in versions.items():
            Path(scratch, label).write_bytes(data)
        return git("merge-file", "-p", *versions, cwd=Path(scratch), highest_ok=_MOST_CONFLICTS)
