"""What a project holds at one moment: its commit, and the files that differ from that commit.

Comparing two snapshots sees a change however it was made, and whether or not it was committed.
"""

from __future__ import annotations

import os
import time

from hookkit.git.runner import Git, GitError, git
from hookkit.git.status import read_status
from hookkit.policy.loading import fingerprint
from hookkit.system.patterns import covers
from hookkit.system.state import write_private
from hookkit.toolchain.languages import stacks_of
from hookkit.toolchain.tree import MAX_FILE_BYTES, read_file

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from hookkit.system.fastjson import Json
    from hookkit.toolchain.project import Project

    # `head` is a commit or "". `files` maps a path to its stamp and its content's fingerprint.
    Snapshot = Json

# No check depends on these, and checks themselves write some of them.
INERT = (
    "*.md", "*.rst", "*.adoc", "*.png", "*.jpg", "*.jpeg", "*.gif", "*.svg", "*.ico", "*.pdf",
    "LICENSE*", "NOTICE*", "README*", "CHANGELOG*", "CODEOWNERS", ".git*", ".vscode/", ".idea/",
    ".DS_Store", "*.swp", "*.log", "*.tsbuildinfo", ".coverage*", "coverage.xml", "htmlcov/",
    "docs/", ".hypothesis/", ".php*.cache", ".copier-answers*",
)  # fmt: skip
GONE = "gone"
GIT_SECONDS = 15


class History:
    """Takes snapshots of a project. The text of uncommitted source files is kept in `copies`."""

    def __init__(self, project: Project, copies: str) -> None:
        self.project = project
        self._root = project.tree.root
        self._copies = copies

    def take(self, previous: Snapshot | None) -> Snapshot:
        """A file whose size and times are as in the previous snapshot is not read again."""
        started = time.time()
        head, names = self._ask_git(self._root) or ("", self._all_files())
        known = previous["files"] if previous else {}
        files = {name: self._describe(name, known.get(name)) for name in names if self.counts(name)}
        return {"head": head, "time": int(started), "files": files}

    def changes(self, then: Snapshot, now: Snapshot) -> list[str]:
        names = {*then["files"], *now["files"], *self._committed(then["head"], now["head"])}
        return sorted(name for name in names if self._differs(name, then, now))

    def written_since(self, then: Snapshot, now: Snapshot) -> set[str]:
        """The files that are not committed, or are in new commits. A pull brings old commits."""
        names = {*then["files"], *now["files"]}
        if now["head"] and now["head"] != then["head"]:
            commits = f"{then['head']}..{now['head']}".removeprefix("..")
            options = ("--no-merges", f"--since={then['time'] - 1} +0000", "--format=")
            names.update(self._paths_from("log", *options, commits))
        return names

    def content(self, snapshot: Snapshot, name: str) -> bytes | None:
        """What a source file held. None if there was no such file."""
        if name in snapshot["files"]:
            return read_file(os.path.join(self._copies, snapshot["files"][name][1]))
        if not snapshot["head"]:
            return None
        path = self.project.tree.absolute(name)
        top = next(filter(_is_repository, self.project.tree.upwards(path)), self._root)
        commit = snapshot["head"] if top == self._root else "HEAD"
        below = os.path.relpath(path, top).replace(os.sep, "/")
        text = git(top, "cat-file", "blob", f"{commit}:./{below}")
        return None if text is None else os.fsencode(text)

    def forget_all_but(self, snapshots: Iterable[Snapshot]) -> None:
        needed = {entry[1] for snapshot in snapshots for entry in snapshot["files"].values()}
        for name in set(self.project.tree.names(self._copies)) - needed:
            os.unlink(os.path.join(self._copies, name))

    def counts(self, name: str) -> bool:
        path = self.project.tree.absolute(name)
        if self.project.excludes.is_foreign(path):
            return False
        return self.is_source(path) or not covers(INERT, name)

    def is_source(self, path: str) -> bool:
        return bool(stacks_of(path, self.project.stacks))

    def _ask_git(self, top: str) -> tuple[str, list[str]] | None:
        here = Git(top, GIT_SECONDS)
        try:
            if (status := read_status(here, ".", ":!.claude")) is None:
                return None
            prefix = "" if _is_repository(top) else here.line("rev-parse", "--show-prefix")
        except GitError:
            return None
        names = []
        for name, file in status.files.items():
            path = os.path.normpath(os.path.join(top, name.removeprefix(prefix)))
            is_nested = file.is_repository and path != top and _is_repository(path)
            nested = self._ask_git(path) if is_nested else None
            names += nested[1] if nested else [self.project.tree.relative(path)]
        return status.head, names

    def _all_files(self) -> list[str]:
        relative, folders = self.project.tree.relative, self.project.walk(self._root)
        return [relative(os.path.join(folder, name)) for folder, names in folders for name in names]

    def _committed(self, old: str, new: str) -> list[str]:
        if old == new or not new:
            return []
        names = self._paths_from("diff", old, new) if old else self._paths_from("log", "--format=")
        return [name for name in names if self.counts(name)]

    def _paths_from(self, *command: str) -> list[str]:
        options = ("--name-only", "--no-renames", "--relative", "-z", "--")
        listing = git(self._root, *command, *options, seconds=GIT_SECONDS) or ""
        return [name for name in listing.split("\0") if name]

    def _differs(self, name: str, then: Snapshot, now: Snapshot) -> bool:
        if name not in then["files"]:
            return True
        before = then["files"][name]
        return bool(before[1] != (now["files"].get(name) or self._describe(name, before))[1])

    def _describe(self, name: str, known: list[str] | None) -> list[str]:
        path = self.project.tree.absolute(name)
        try:
            status = os.stat(path)
        except OSError:
            return ["", GONE]
        stamp = f"{status.st_size}-{status.st_mtime_ns}-{status.st_ctime_ns}"
        if known and known[0] == stamp:
            return known
        content = read_file(path) if status.st_size <= MAX_FILE_BYTES else None
        if content is None:
            return [stamp, stamp]
        mark = fingerprint(content)
        if self.is_source(path):
            self._keep(mark, content)
        return [stamp, mark]

    def _keep(self, mark: str, content: bytes) -> None:
        try:
            os.makedirs(self._copies, 0o700, exist_ok=True)
            write_private(os.path.join(self._copies, mark), content)
        except OSError:  # without the copy, all of that file's findings count as new
            return


def _is_repository(folder: str) -> bool:
    return os.path.exists(os.path.join(folder, ".git"))
