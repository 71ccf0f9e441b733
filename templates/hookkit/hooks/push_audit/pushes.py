"""Which commits a command line will push, counting those that it has yet to make."""

from __future__ import annotations

import os
import shutil
import tempfile

from hookkit.git.forecast import FOLLOWED, Forecast
from hookkit.git.runner import Git
from hookkit.shell.git_call import GitCall

_REWRITING = ("reset", "rebase", "filter-branch", "filter-repo")
_ANYONE = {
    f"GIT_{role}_{part}": "push-audit"
    for role in ("AUTHOR", "COMMITTER")
    for part in ("NAME", "EMAIL")
}


class Branches:
    """Where one repo's branches will be, as the git commands of a line run up to a push."""

    def __init__(self, git: Git) -> None:
        self.git = git
        self.branch = git.line("symbolic-ref", "-q", "--short", "HEAD")
        self.head = self._first_head = git.commit_at("HEAD")
        self.moved: dict[str, str] = {}  # the branches that the line makes or commits to
        self.merged: list[str] = []
        self.rewrites_history = False  # so commits that are there now may never be pushed
        self.scratch: Scratch | None = None

    def follow(self, call: GitCall) -> None:
        options = call.options
        if call.subcommand in FOLLOWED:
            self.scratch = self.scratch or Scratch(self.git)
            self.scratch.forecast.follow(call)
            if call.subcommand == "commit" and not options.has("--dry-run"):
                self._move_to(self.scratch.commit([self._first_head, self._resolve("MERGE_HEAD")]))
        elif call.subcommand in ("checkout", "switch") and options.dashes_at is None:
            self._switch(call)
        elif call.subcommand == "merge":
            self.merged += filter(None, map(self._resolve, options.operands))
        self.rewrites_history |= call.subcommand in _REWRITING or options.has("--amend")

    def close(self) -> None:
        if self.scratch:
            self.scratch.folder.cleanup()

    def _move_to(self, commit: str) -> None:
        if commit:
            if self.head != self._first_head:
                self.merged.append(self.head)
            self.head = self.moved[self.branch] = commit

    def _switch(self, call: GitCall) -> None:
        options = call.options
        created = options.value("-b", "-B", "-c", "-C", "--create", "--force-create")
        target = options.operands[0] if options.operands else ""
        commit = self._resolve(target) if target else self.head
        if created or commit:
            self.branch, self.head = created or target, commit
            self.moved[self.branch] = commit

    def _resolve(self, name: str) -> str:
        if name in ("HEAD", "@"):
            return self.head
        return self.moved.get(name.removeprefix("refs/heads/")) or self.git.commit_at(name)

    def tips(self, push: GitCall) -> list[str]:
        options, refspecs = push.options, [str(word) for word in push.options.operands[1:]]
        if options.has("-n", "--dry-run", "-d", "--delete", "-h", "--help"):
            return []
        sources = [spec.lstrip("+").partition(":")[0] for spec in refspecs if spec != "tag"]
        patterns = [source for source in sources if "*" in source]
        if options.has("--all", "--branches", "--mirror") or ":" in refspecs:
            patterns.append("refs/heads")
        if options.has("--tags", "--mirror"):
            patterns.append("refs/tags")
        names = [source for source in sources if source and "*" not in source]
        if patterns:
            names += self.git.line("for-each-ref", "--format=%(refname)", *patterns).split()
        elif not refspecs:
            names = ["HEAD"]
        # A name that is not there yet, or not known, is most likely made from where we are.
        tips = [self._resolve(name) or self.head for name in names]
        tips += self.merged if self.head in tips else []
        return [tip for tip in dict.fromkeys(tips) if tip]


class Scratch:
    """Makes the commits to come. `git` then writes only to copies of the index and the objects."""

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
