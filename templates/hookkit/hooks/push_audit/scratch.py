"""Makes the commits that a line has yet to make, in a folder that leaves the repo untouched."""

from __future__ import annotations

import os
import shutil
import tempfile

from hookkit.git.forecast import Forecast
from hookkit.git.runner import Git

_ANYONE = {
    f"GIT_{role}_{part}": "push-audit"
    for role in ("AUTHOR", "COMMITTER")
    for part in ("NAME", "EMAIL")
}


class Scratch:
    """From its start, `git` writes only to a copy of the index and to a separate object store."""

    def __init__(self, git: Git) -> None:
        self.git = git
        found = git.line("rev-parse", "--git-path", "index", "--git-path", "objects")
        self.folder = tempfile.TemporaryDirectory(prefix="push-audit-")
        store, self._real_index = self.folder.name, ""
        if found:
            self._real_index, objects = (os.path.join(git.folder, p) for p in found.split("\n"))
            os.mkdir(os.path.join(store, "info"))
            with open(os.path.join(store, "info", "alternates"), "wb") as alternates:
                alternates.write(os.fsencode(objects))
            git.env = {"GIT_OBJECT_DIRECTORY": store}
        else:  # the same command has yet to run `git init`
            git.run("init", "-q", "--bare", "--template=", store)
            git.env = {"GIT_DIR": store, "GIT_WORK_TREE": git.folder}
        self.forecast = Forecast(git)

    def commit(self, parents: list[str]) -> str:
        """One commit with all that the line has committed so far."""
        git, forecast = self.git.at(self.git.folder), self.forecast
        index = os.path.join(self.folder.name, "index")
        git.env = {**git.env, **_ANYONE, "GIT_INDEX_FILE": index, "GIT_LITERAL_PATHSPECS": "1"}
        git.settings = ("core.splitIndex=false", f"core.hooksPath={os.devnull}")
        if os.path.exists(self._real_index):
            shutil.copy2(self._real_index, index)
        if left_out := self._listing(forecast.staged_at_first - forecast.committed):
            git.run("reset", "-q", "--pathspec-from-file=-", "--pathspec-file-nul", stdin=left_out)
        if added := self._listing(forecast.added & forecast.committed):
            git.run("update-index", "--add", "--remove", "--replace", "-z", "--stdin", stdin=added)
        if git.run("ls-files", "--unmerged"):  # the real commit will fail too
            return ""
        tree = (git.run("write-tree") or b"").decode().strip()
        links = [word for parent in parents if parent for word in ("-p", parent)]
        return git.line("commit-tree", "--no-gpg-sign", "-m", "-", *links, tree)

    def _listing(self, paths: set[str]) -> bytes:
        top = self.forecast.top
        return os.fsencode("".join(f"{path[len(top) + 1 :]}\0" for path in sorted(paths - {top})))
