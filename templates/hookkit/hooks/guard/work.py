"""Asks git which uncommitted work a command would lose."""

from __future__ import annotations

from hookkit.hooks.guard.disposable import is_disposable
from hookkit.hooks.guard.surroundings import Surroundings
from hookkit.shell.command import is_known
from hookkit.shell.git_call import GitCall
from hookkit.system import paths
from hookkit.system.wildcards import fits, has_wildcard

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from hookkit.programs.effect import Effect

    Changes = dict[str, str]  # by path: the two letters of `git status --porcelain`

UNTRACKED, EDITED = "??", " M"
_BRINGS_CHANGES = ("apply", "mv", "rm")


def changes_in(folder: str, around: Surroundings) -> Changes | None:
    """The work in a folder's checkout, once the call's earlier commands have run.

    None when git cannot tell.
    """
    top = paths.checkout_top(paths.resolve(folder)) if is_known(folder) else None
    if top is None:
        return None
    if top not in around.checkouts:
        listing = around.git(top, "status", "--porcelain", "-z", "--no-renames", "-uall")
        if listing is None:
            return None
        around.checkouts[top] = Checkout(top, listing)
    return around.checkouts[top].changes_now(around)


class Checkout:
    def __init__(self, top: str, status: str) -> None:
        self._top = top
        self._steps_followed = 0
        self._tracked: set[str] | None = None
        self._changes = {
            f"{top}/{entry[3:].rstrip('/')}": entry[:2]
            for entry in status.split("\0")
            if entry and not (entry[:2] == UNTRACKED and is_disposable(entry[3:]))
        }

    def changes_now(self, around: Surroundings) -> Changes:
        top = self._top
        for command, effects in around.steps[self._steps_followed :]:
            for effect in effects:
                if effect.action in ("write", "edit") and paths.inside(effect.path, top):
                    self._note_edit(effect, around)
            if command.program == "patch":
                self._changes[top] = EDITED
            elif command.program == "git" and paths.inside((call := GitCall(command)).folder, top):
                _follow_git(call, self._changes, top)
        self._steps_followed = len(around.steps)
        return self._changes

    def _note_edit(self, effect: Effect, around: Surroundings) -> None:
        if self._tracked is None:
            self._tracked = set((around.git(self._top, "ls-files", "-z") or "").split("\0"))
        for path in effect.matches():
            name = path[len(self._top) + 1 :]
            if name in self._tracked:
                self._changes[path] = EDITED
            elif not is_disposable(name):
                self._changes.setdefault(path, UNTRACKED)


def _follow_git(call: GitCall, changes: Changes, top: str) -> None:
    """`top` itself stands for changes whose files are not known."""
    subcommand, options = call.subcommand, call.options
    verb = options.operands[0] if options.operands else "push"
    saved: list[str] = []
    if subcommand == "add":
        for path in selected(changes, options.operands, call.folder):
            if changes[path] != UNTRACKED or not options.has("-u", "--update"):
                changes[path] = "M "
    elif subcommand == "commit":
        also_edited = options.has("-a", "--all")
        saved = [
            p for p, code in changes.items() if code[1] == " " or (also_edited and code != "??")
        ]
    elif subcommand == "stash" and verb in ("push", "save"):
        named = options.operands[1:] if verb == "push" else []
        saved = list(selected(changes, named, call.folder))
        if not options.has("-u", "--include-untracked", "-a", "--all"):
            saved = [path for path in saved if changes[path] != UNTRACKED]
    elif subcommand == "reset" and not options.has("--hard"):
        changes.update({path: EDITED for path, code in changes.items() if code != UNTRACKED})
        if any("~" in operand or "^" in operand for operand in options.operands):
            changes[top] = EDITED
    elif subcommand == "restore" and options.has("-S", "--staged"):
        named_changes = selected(changes, options.operands, call.folder)
        changes.update({path: EDITED for path in named_changes if changes[path] != UNTRACKED})
    elif subcommand in _BRINGS_CHANGES or (subcommand == "stash" and verb in ("pop", "apply")):
        changes[top] = EDITED
    for path in saved:
        del changes[path]


def selected(changes: Changes, pathspecs: Sequence[str], folder: str) -> Changes:
    """The changes that git's pathspecs name. With none, or one that is unclear, all of them."""
    if not pathspecs or any(spec[:1] == ":" or not is_known(spec) for spec in pathspecs):
        return dict(changes)
    named = [paths.resolve_parent(paths.absolute(s, folder).rstrip("/")) for s in pathspecs]
    top = paths.checkout_top(paths.resolve(folder)) or ""
    patterns = [name[len(top) :].replace("**/", "") for name in named if has_wildcard(name)]
    plain = set(named)
    return {
        path: code
        for path, code in changes.items()
        if path == top
        or paths.any_holds(plain, path)
        or any(fits(path[len(top) :], p) for p in patterns)
    }
