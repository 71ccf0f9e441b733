"""Asking git about a repo, and trying out commits in a scratch folder that leaves it untouched."""

from __future__ import annotations

import os
import shutil

from hookkit.system.process import run_program

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookkit.core.call import Call

_ANYONE = {
    f"GIT_{role}_{part}": "push-audit"
    for role in ("AUTHOR", "COMMITTER")
    for part in ("NAME", "EMAIL")
}


class GitError(Exception):
    pass


class Repository:
    def __init__(self, call: Call, folder: str) -> None:
        self.call = call
        self.folder = folder
        self.env = {"GIT_OPTIONAL_LOCKS": "0"}
        self._scratch: str | None = None

    def run(self, *args: str, stdin: str = "", folder: str | None = None) -> bytes:
        argv = ["git", "-c", "core.quotePath=false", "-c", "core.splitIndex=false", *args]
        seconds = self.call.seconds_left()
        try:
            done = run_program(
                argv, folder or self.folder, seconds, env=self.env, stdin=stdin.encode()
            )
        except OSError as error:
            raise GitError(error.strerror) from None
        if done.code:
            raise GitError(done.stderr.decode(errors="replace").strip().partition("\n")[0])
        return done.stdout

    def ask(self, *args: str) -> str:
        """git's answer, or nothing when it has none."""
        try:
            return os.fsdecode(self.run(*args)).strip()
        except GitError:
            return ""

    def commit_at(self, name: str) -> str:
        return self.ask("rev-parse", "-q", "--verify", "--end-of-options", name + "^{commit}")

    def read_blobs(self, blobs: list[str]) -> dict[str, bytes]:
        output, position, found = self.run("cat-file", "--batch", stdin="\n".join(blobs)), 0, {}
        for blob in blobs:
            start = output.index(b"\n", position) + 1
            size = output[position:start].split()[-1]
            position = (
                start + int(size) + 1 if size.isdigit() else start
            )  # a submodule is "missing"
            found[blob] = output[start : position - 1]
        return found

    def use_scratch(self) -> None:
        """From now on, write only to a copy of the index and to an object store of our own."""
        import tempfile

        if self._scratch:
            return
        self._scratch = tempfile.mkdtemp(prefix="push-audit-")
        paths = self.ask("rev-parse", "--git-path", "index", "--git-path", "objects").split("\n")
        if len(paths) < 2:  # the same command has yet to run `git init`
            self.run("init", "-q", "--bare", self._scratch)
            self.env.update(_ANYONE, GIT_DIR=self._scratch, GIT_WORK_TREE=self.folder)
            return
        index, objects = (os.path.join(self.folder, path) for path in paths)
        own_index = os.path.join(self._scratch, "index")
        if os.path.exists(index):
            shutil.copy2(index, own_index)
        os.mkdir(os.path.join(self._scratch, "info"))
        with open(os.path.join(self._scratch, "info", "alternates"), "wb") as alternates:
            alternates.write(os.fsencode(objects))
        self.env.update(_ANYONE, GIT_INDEX_FILE=own_index, GIT_OBJECT_DIRECTORY=self._scratch)

    def close(self) -> None:
        if self._scratch:
            shutil.rmtree(self._scratch, ignore_errors=True)
