"""Which branches a push changes, and whether one of them is the remote's default."""

from __future__ import annotations

from hookkit.git.runner import GitError
from hookkit.hooks.guard.surroundings import Surroundings
from hookkit.shell.git_call import GitCall
from hookkit.shell.words import Word

_USUAL = ("main", "master", "trunk")


def default_branch_pushed(call: GitCall, around: Surroundings, *, forced: bool = False) -> str:
    """Its name, or "". With `forced`, only if the push may rewrite it."""
    options = call.options
    if options.has("-n", "--dry-run", "--help", "-h", "-d", "--delete"):
        return ""
    remote, *refspecs = options.operands or [Word("origin")]
    if forced and not options.has("-f", "--force", "--force-with-lease", "--mirror"):
        refspecs = [refspec for refspec in refspecs if refspec[:1] == "+"]
        if not refspecs:
            return ""
    if around.is_temporary(call.folder) or (options.has("--tags") and not refspecs):
        return ""
    if options.has("--all", "--branches", "--mirror"):
        return "the default branch"
    git = around.git_in(call.folder)
    names = [spec.lstrip("+").rpartition(":")[2].removeprefix("refs/heads/") for spec in refspecs]
    try:
        if not names or {"HEAD", "@"} & set(names) or not all(w.known for w in options.operands):
            names.append(_current_branch(call, around, follows_upstream=not names))
        if usual := next((name for name in names if name in _USUAL), ""):
            return usual
        head = git.line(
            "for-each-ref", "--format=%(symref:lstrip=3)", f"refs/remotes/{remote}/HEAD"
        )
    except GitError:
        return "the default branch" if forced else ""
    return head if head in names else ""


def _current_branch(call: GitCall, around: Surroundings, *, follows_upstream: bool) -> str:
    """Once the call's earlier commands have run."""
    git = around.git_in(call.folder)
    for command, _ in reversed(around.steps):
        earlier = GitCall(command) if command.program == "git" else None
        if (
            earlier
            and earlier.folder == call.folder
            and earlier.subcommand in ("checkout", "switch")
        ):
            options = earlier.options
            if made := options.value("-b", "-B", "-c", "-C", "--create", "--orphan"):
                return made
            if len(options.operands) == 1 and options.dashes_at is None and earlier.first_path:
                return options.operands[0]
    branch = git.line("symbolic-ref", "-q", "--short", "HEAD") if not call.command.remote else ""
    if branch and follows_upstream and git.line("config", "push.default") == "upstream":
        return git.line("config", f"branch.{branch}.merge").removeprefix("refs/heads/") or branch
    return branch
