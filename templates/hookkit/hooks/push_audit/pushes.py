"""Which commits a command line will push, counting those that it has yet to make."""

from __future__ import annotations

from hookkit.git.forecast import FOLLOWED
from hookkit.git.runner import Git
from hookkit.hooks.push_audit.scratch import Scratch
from hookkit.shell.git_call import GitCall

_REWRITING = ("reset", "rebase", "filter-branch", "filter-repo")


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
