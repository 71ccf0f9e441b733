"""Bringing the rendered files up to date while keeping local edits."""

import sys
import tempfile
from enum import StrEnum
from pathlib import Path

from scaffold.git import git
from scaffold.install.baseline import Baseline
from scaffold.install.plan import Change, Plan
from scaffold.template.revision import Files, file_hash, is_script, with_lf

_MOST_CONFLICTS = 127  # `git merge-file` exits with their number, up to this


class OnConflict(StrEnum):
    STOP = "stop"
    MARK = "mark"
    OVERWRITE = "overwrite"


def has_conflict_markers(data: bytes) -> bool:
    return b"\n<<<<<<< " in b"\n" + data and b"\n>>>>>>> " in data


def needs_repair(path: Path, data: bytes) -> bool:
    """Whether a checkout has broken a script, by its line endings or its mode."""
    if not (is_script(data) or path.suffix == ".sh"):
        return False
    lost_mode = is_script(data) and sys.platform != "win32" and not path.stat().st_mode & 0o100
    return lost_mode or data != with_lf(data)


def plan_files(plan: Plan, baseline: Baseline, new: Files, on_conflict: OnConflict) -> None:
    for name, wanted in sorted(new.items()):
        found = plan.read(name)
        if found is None:
            plan.change(name, None, wanted)
            continue
        local = with_lf(found)
        if baseline.is_pristine(name, local):
            result = wanted
        elif on_conflict is OnConflict.OVERWRITE and has_conflict_markers(local):
            plan.back_up(name, found)
            result = wanted
        elif local == wanted or baseline.hashes.get(name) == file_hash(wanted):
            result = local
        else:
            result = _three_way(local, (baseline.contents() or {}).get(name, b""), wanted)
            if not has_conflict_markers(result):
                plan.merged.append(name)
            elif on_conflict is OnConflict.OVERWRITE:
                plan.back_up(name, found)
                result = wanted
            else:
                plan.conflicts.append(name)
        if result != local or needs_repair(plan.root / name, found):
            plan.changes.append(Change(name, found, result))


def plan_removals(plan: Plan, baseline: Baseline, names: set[str]) -> None:
    for name in sorted(names):
        if (found := plan.read(name)) is not None:
            if not baseline.is_pristine(name, found):
                plan.back_up(name, found)
            plan.change(name, found, None)


def _three_way(local: bytes, old: bytes, new: bytes) -> bytes:
    """With the labels that stock copier gives its markers."""
    versions = {"before updating": local, "last update": old, "after updating": new}
    with tempfile.TemporaryDirectory(prefix="claude-hooks-") as scratch:
        for label, data in versions.items():
            Path(scratch, label).write_bytes(data)
        return git("merge-file", "-p", *versions, cwd=Path(scratch), highest_ok=_MOST_CONFLICTS)
