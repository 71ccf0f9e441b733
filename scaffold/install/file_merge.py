"""Bringing the rendered files up to date while keeping local edits."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from pathlib import Path

from hookkit.core.setup import MANAGED
from scaffold.files import has_conflict_markers
from scaffold.git import three_way
from scaffold.install.baseline import Baseline
from scaffold.install.moves import Moves
from scaffold.install.plan import Change, Plan
from scaffold.template.revision import Files, file_hash, is_script, with_lf
from scaffold.template.runtime import is_module, join_runtime, split_runtime


class OnConflict(StrEnum):
    STOP = "stop"
    MARK = "mark"
    OVERWRITE = "overwrite"


def needs_repair(path: Path, data: bytes) -> bool:
    """Whether a checkout has broken a script, by its line endings or its mode."""
    if not (is_script(data) or path.suffix == ".sh"):
        return False
    lost_mode = is_script(data) and sys.platform != "win32" and not path.stat().st_mode & 0o100
    return lost_mode or data != with_lf(data)


@dataclass
class FileMerge:
    plan: Plan
    baseline: Baseline
    new: Files
    on_conflict: OnConflict
    is_unwanted: Callable[[str], bool]  # of a file that goes: by choice, and not by a move

    def add_to_plan(self) -> list[str]:
        """Returns the files to remove, once no settings need them."""
        root, found = self.plan.root, self.plan.read_all({*self.new, *self.baseline.names})
        local = {name: with_lf(data) for name, data in found.items()}
        if self.on_conflict is OnConflict.OVERWRITE:
            for name in [name for name, data in local.items() if has_conflict_markers(data)]:
                self.plan.back_up(name, local.pop(name))
        self._pristine = split_runtime(self.new)
        self._result = dict(self._pristine)
        gone = sorted(found.keys() - self.new.keys())
        adopted = self._added_modules(gone)
        for name, data in (self.baseline.edited(local) | adopted).items():
            self._keep_edit(name, data)
        for name, data in sorted(join_runtime(self._result).items()):
            before = found.get(name)
            if before is None or data != with_lf(before) or needs_repair(root / name, before):
                self.plan.changes.append(Change(name, before, data))
        return [*gone, *adopted]

    @cached_property
    def _old(self) -> Files:
        return split_runtime(self.baseline.contents() or {})

    @cached_property
    def _moves(self) -> Moves:
        return Moves(self._old, self._pristine)

    def _added_modules(self, gone: list[str]) -> Files:
        """The team's own, in the folders of a package that has moved."""
        root = self.plan.root
        folders = {(root / n).parent for n in gone if n.endswith(".py") and not self.is_unwanted(n)}
        added = {
            path.relative_to(root).as_posix(): with_lf(path.read_bytes())
            for folder in sorted(folders - {root / MANAGED})
            for path in sorted(folder.glob("*.py"))
            if not path.name.startswith("test_")
        }
        added = {name: added[name] for name in sorted(added.keys() - self.baseline.names)}
        for name, data in added.items():
            self._moves.adopt(name, data)
        return added

    def _keep_edit(self, name: str, local: bytes) -> None:
        wanted = self._pristine.get(name)
        if wanted is None and is_module(name) and not self.baseline.knows(name):
            self._result[name] = local  # a module that the team added
        elif wanted is None and self.is_unwanted(name):
            self.plan.back_up(name, local)
        elif wanted is not None and self.baseline.hashes.get(name) == file_hash(wanted):
            self._result[name] = three_way(local, wanted, self._result[name])
        elif local != wanted and not self._carry(name, local):
            self._conflict(name, local)

    def _carry(self, name: str, local: bytes) -> bool:
        edited = self._moves.carry(name, local)
        merged = {
            place: three_way(data, self._pristine.get(place, b""), self._result.get(place, b""))
            for place, data in (edited or {}).items()
        }
        if not merged or any(map(has_conflict_markers, merged.values())):
            return False
        self._result |= merged
        self.plan.merged += [place for place in merged if place not in self.plan.merged]
        return True

    def _conflict(self, name: str, local: bytes) -> None:
        if self.on_conflict is not OnConflict.OVERWRITE:
            self.plan.conflicts.append(name)
        place = self._moves.successor(name) if self.on_conflict is OnConflict.MARK else None
        if place in self._result:
            marked = three_way(local, self._old.get(name, b""), self._result[place])
            if not has_conflict_markers(marked):  # the text merges, but the code would not work
                marked = three_way(local, b"", self._result[place])
            self._result[place] = marked
        if place != name:
            self.plan.back_up(name, local)
