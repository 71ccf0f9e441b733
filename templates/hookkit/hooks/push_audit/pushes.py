"""Which commits a command line will push, counting those that it has yet to make."""

from __future__ import annotations

from hookkit.hooks.push_audit.repository import GitError, Repository
from hookkit.shell.git_call import GitCall

_STAGING_OPTIONS = ("-A", "--all", "-u", "--update", "-f", "--force")
_REWRITING = ("reset", "rebase", "filter-branch", "filter-repo")


class Chain:
    """Follows the git commands of one command line in one repo, up to a push."""

    def __init__(self, repository: Repository) -> None:
        self.repository = repository
        self.branch = repository.ask("symbolic-ref", "-q", "--short", "HEAD")
        self.head = repository.commit_at("HEAD")
        self.moved: dict[str, str] = {}  # the branches that the line makes or commits to
        self.merged: list[str] = []
        self.rewrites_history = False  # so commits that are there now may never be pushed
        self._first_head = self.head

    def follow(self, call: GitCall) -> None:
        options = call.options
        if call.subcommand in ("add", "stage") and not options.has("-n", "--dry-run"):
            self._stage(call, [name for name, _ in options.given if name in _STAGING_OPTIONS])
        elif call.subcommand == "commit" and not options.has("--dry-run"):
            self._commit(call)
        elif call.subcommand in ("checkout", "switch") and options.dashes_at is None:
            self._switch(call)
        elif call.subcommand == "merge":
            self.merged += filter(None, map(self._resolve, options.operands))
        self.rewrites_history |= call.subcommand in _REWRITING or options.has("--amend")

    def _stage(self, call: GitCall, flags: list[str]) -> None:
        paths = call.options.operands
        self.repository.use_scratch()
        if not all(path.known for path in paths):
            flags, paths = ["-A"], []
        # One at a time if need be: a path may not exist until an earlier command has run.
        for some in [paths, *([path] for path in paths[:50] if paths[1:])]:
            try:
                self.repository.run("add", *flags, "--", *some, folder=call.cwd)
            except GitError:
                continue
            if some is paths:
                return

    def _commit(self, call: GitCall) -> None:
        repository, options = self.repository, call.options
        repository.use_scratch()
        if options.operands and self.head and not options.has("-i", "--include"):
            repository.run("read-tree", self.head)  # only the named paths are committed
            self._stage(call, [])
        elif options.operands or options.has("-a", "--all"):
            self._stage(call, ["-u"])
        tree = repository.ask("write-tree")  # none while a conflict is unresolved
        parents = [self._first_head, repository.commit_at("MERGE_HEAD")]
        links = [word for parent in parents if parent for word in ("-p", parent)]
        if tree and (
            made := repository.ask("commit-tree", "--no-gpg-sign", "-m", "-", *links, tree)
        ):
            if self.head != self._first_head:
                self.merged.append(self.head)
            self.head = self.moved[self.branch] = made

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
        return self.moved.get(name.removeprefix("refs/heads/")) or self.repository.commit_at(name)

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
            names += self.repository.ask("for-each-ref", "--format=%(refname)", *patterns).split()
        elif not refspecs:
            names = ["HEAD"]
        # A name that is not there yet, or not known, is most likely made from where we are.
        tips = [self._resolve(name) or self.head for name in names]
        tips += self.merged if self.head in tips else []
        return [tip for tip in dict.fromkeys(tips) if tip]
