"""Which changes a git command discards, and whether there are any."""

from __future__ import annotations

import os

from hookkit.hooks.guard.disposable import is_disposable
from hookkit.hooks.guard.surroundings import Surroundings
from hookkit.hooks.guard.work import UNTRACKED, changes_in, selected
from hookkit.shell.command import Command, is_known
from hookkit.shell.git_call import GitCall
from hookkit.system import paths

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    # The paths (none for all), and whether staged changes go as well.
    Discard = tuple[Sequence[str], bool]


def changes_discarded_by(call: GitCall, command: Command, around: Surroundings) -> str | bool:
    """A file whose changes would be lost, or True when git cannot tell."""
    if (discard := _discard_of(call, command)) is None:
        return False
    changes = None if command.remote else changes_in(call.folder, around)
    if changes is None:
        return True
    pathspecs, staged_too = discard
    for path, code in selected(changes, pathspecs, call.folder).items():
        is_unmerged = "U" in code or code in ("AA", "DD")
        if code == UNTRACKED or code.strip() == "D" or (is_unmerged and pathspecs):
            continue
        if (staged_too or code[1] != " ") and not around.allows(path):
            return path
    return False


def _discard_of(call: GitCall, command: Command) -> Discard | None:
    options, subcommand = call.options, call.subcommand
    forced = options.has("-f", "--force")
    if options.has("-p", "--patch"):  # it asks about each change
        return None
    if subcommand == "checkout":
        return _checkout(call)
    if subcommand == "restore":
        is_staged = options.has("-S", "--staged")
        if is_staged and not options.has("-W", "--worktree"):
            return None
        return options.operands, is_staged
    if subcommand == "rm" and forced and not options.has("--cached", "-n", "--dry-run"):
        return options.operands, True
    if subcommand == "checkout-index" and forced:
        return options.operands, False
    feeds = [GitCall(source) for source in command.upstream() if source.program == "git"]
    discards_all = {
        "reset": options.has_start_of("--hard", "--ha"),
        "switch": forced or options.has("--discard-changes"),
        "read-tree": options.has("--reset") and options.has("-u"),
        "submodule": forced and options.operands[:1] == ["deinit"],
        "apply": options.has("-R", "--reverse") and any(f.subcommand == "diff" for f in feeds),
    }
    return ((), True) if discards_all.get(subcommand) else None


def _checkout(call: GitCall) -> Discard | None:
    options, operands = call.options, call.options.operands
    start = options.dashes_at
    if start is None and operands:
        first = operands[0]
        is_path = (
            first.glob or first[:1] == ":" or os.path.lexists(paths.absolute(first, call.folder))
        )
        start = 0 if is_path and not options.has("-b", "-B") else 1
    pathspecs = operands[start:]
    if pathspecs or options.has("--pathspec-from-file"):
        return None if options.has("--ours", "--theirs") else (pathspecs, bool(start))
    return ((), True) if options.has("-f", "--force") else None


def files_cleaned_by(call: GitCall, command: Command, around: Surroundings) -> str | bool:
    """A file worth keeping that `git clean` would delete, or True when git cannot tell."""
    options = call.options
    changes = None if command.remote else changes_in(call.folder, around)
    if changes is None or not is_known("".join(options.operands)):
        return True
    top = paths.checkout_top(paths.resolve(call.folder)) or ""
    doomed = []
    if not options.has("-X"):
        untracked = selected(changes, options.operands or ["."], call.folder)
        doomed += [path for path, code in untracked.items() if code == UNTRACKED]
    if options.has("-x", "-X"):
        question = ("ls-files", "-zoi", "--exclude-standard", "--directory", "--full-name", "--")
        ignored = (around.git(call.folder, *question, *options.operands) or "").split("\0")
        doomed += [f"{top}/{name}" for name in ignored if name and not is_disposable(name)]
    from hookkit.system.file_walk import is_excluded

    spared = tuple(pattern.lstrip("!") for pattern in options.values("-e", "--exclude"))
    kept = (p for p in doomed if not is_excluded(p[len(top) :], spared) and not around.allows(p))
    return next(kept, False)
