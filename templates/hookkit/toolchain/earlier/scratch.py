"""A copy of the project as it was, in a temporary folder. The project itself is only read."""

from __future__ import annotations

import os
import shutil
import stat
import time

from hookkit.system.folders import CACHES, INSTALLED
from hookkit.system.hints import Sequence
from hookkit.toolchain.earlier.span import Span

MAX_BYTES = 1024**3
MAX_FILES = 100_000
_LEFT_OUT = CACHES | {".git", ".tox", ".nox"}
_AGENT_FOLDERS = tuple(os.path.join(".claude", name) for name in ("logs", "worktrees"))
_ENVIRONMENT_SIGNS = ("pyvenv.cfg", "conda-meta")
_KEPT_IN_NODE_MODULES = (".bin", ".pnpm")  # the other hidden entries are caches
_LONG_AGO = 10**9  # as a time of access, so that the next reading moves it


class UnsureError(Exception):
    """The earlier state cannot be rebuilt, or a check in it may have seen the changes."""


class Scratch:
    """Raises UnsureError and OSError."""

    def __init__(self, span: Span, folder: str, deadline: float) -> None:
        self._span = span
        self._deadline = deadline
        self._bytes = self._files = 0
        self._sources: list[str] = []
        self.project = span.project.tree.root
        self.root = os.path.join(folder, os.path.basename(self.project))
        self._unsaved = set(map(os.path.normpath, span.now.passed_over))  # such as build output
        self._earlier = span.earlier_copies()
        statuses = [os.lstat(path) for path in span.paths if os.path.lexists(path)]
        if any(status.st_nlink > 1 for status in statuses):  # as pnpm installs a `file:` package
            raise UnsureError("an edited file is also installed under another name")
        times = [status.st_mtime_ns for status in statuses]
        self.since = span.then.time or min(times, default=time.time_ns())
        self._copy_folder(self.project, is_built=False)
        for path, (mode, copy) in self._earlier.items():
            if mode:
                self._restore(path, mode, copy)

    def moved(self, text: str) -> str:
        """A path, or a list of them, with the copy in place of the project."""
        parts = text.split(os.pathsep)
        return os.pathsep.join(
            self.root + part[len(self.project) :] if _is_in(part, self.project) else part
            for part in parts
        )

    def was_read(self, paths: Sequence[str] = ()) -> bool:
        """Whether a program read one of these here, or any source. Some disks do not note that."""
        copies = filter(os.path.exists, map(self.moved, paths) if paths else self._sources)
        return any(os.stat(copy).st_atime_ns > _LONG_AGO for copy in copies)

    def _copy_folder(self, folder: str, *, is_built: bool) -> None:
        os.makedirs(self.moved(folder))
        for entry in list(os.scandir(folder)):
            path, name = entry.path, entry.name.lower()
            if path in self._earlier or name in _LEFT_OUT or path.endswith(_AGENT_FOLDERS):
                continue
            is_output = is_built or path in self._unsaved
            if name == "node_modules" and entry.is_dir():
                self._link_packages(path)
            elif entry.is_symlink():
                self._link(path, os.readlink(path))
            elif entry.is_file():
                # What was built during the turn may have been built from its changes.
                if not (is_output and entry.stat().st_mtime_ns > self.since):
                    self._copy_file(path, path, entry.stat().st_mode)
            elif name in INSTALLED or any(
                os.path.exists(f"{path}/{s}") for s in _ENVIRONMENT_SIGNS
            ):
                os.symlink(path, self.moved(path))
            elif entry.is_dir() and not os.path.exists(f"{path}/CACHEDIR.TAG"):
                self._copy_folder(path, is_built=is_output)

    def _link_packages(self, folder: str) -> None:
        """A package of the workspace leads into the copy, and any other to where it is."""
        os.makedirs(self.moved(folder))
        for entry in list(os.scandir(folder)):
            if entry.name.startswith(".") and entry.name not in _KEPT_IN_NODE_MODULES:
                continue
            if entry.stat(follow_symlinks=False).st_mtime_ns > self.since:
                raise UnsureError("packages were installed since")
            target = os.path.realpath(entry.path)
            if entry.name.startswith("@") or entry.name == ".bin":
                self._link_packages(entry.path)
            else:
                is_installed = "node_modules" in target[len(self.project) :].split(os.sep)
                os.symlink(target if is_installed else self.moved(target), self.moved(entry.path))

    def _link(self, path: str, target: str) -> None:
        target = os.path.normpath(os.path.join(os.path.dirname(path), target))
        os.symlink(self.moved(target), self.moved(path))

    def _restore(self, path: str, mode: int, copy: str) -> None:
        folder = os.path.dirname(self.moved(path))
        if not copy or not _is_in(os.path.realpath(folder), self.root):
            raise UnsureError("a file was too large to save, or lies behind a link")
        os.makedirs(folder, exist_ok=True)
        if stat.S_ISLNK(mode):
            with open(copy, "rb") as file:
                self._link(path, os.fsdecode(file.read()))
        else:
            self._copy_file(copy, path, mode)

    def _copy_file(self, source: str, path: str, mode: int) -> None:
        self._files += 1
        self._bytes += os.path.getsize(source)
        if self._files > MAX_FILES or self._bytes > MAX_BYTES or time.monotonic() > self._deadline:
            raise UnsureError("the project is too large to copy")
        copy = self.moved(path)
        with open(source, "rb") as old, open(copy, "xb") as new:
            shutil.copyfileobj(old, new)
        os.chmod(copy, stat.S_IMODE(mode))
        os.utime(copy, ns=(_LONG_AGO, os.stat(source).st_mtime_ns))
        if path in self._earlier or (self._span.is_source(path) and not path.endswith(".sh")):
            self._sources.append(copy)  # and not what may only start a check elsewhere


def _is_in(path: str, folder: str) -> bool:
    return path == folder or path.startswith(os.path.join(folder, ""))
