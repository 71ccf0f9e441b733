"""Asks git which uncommitted work a command would lose."""

from __future__ import annotations

import os

from guard.disposable import is_disposable
from guard.scene import Scene
from hookkit import paths
from hookkit.effects.effect import CHANGES
from hookkit.shell.command import is_known
from hookkit.shell.git_call import GitCall
from hookkit.wildcards import fits

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    Changes = dict[str, str]  # by path: the two letters of `git status --porcelain`

UNTRACKED, EDITED = "??", " M"
_BRINGS_CHANGES = ("apply", "mv", "rm")


def changes_in(folder: str, scene: Scene) -> Changes | None:
    """The work in a folder's checkout, once the call's earlier commands have run.

    None when git cannot tell.
    """
    top = paths.checkout_top(paths.resolve(folder)) if is_known(folder) else None
    listing = (
        scene.git(top, "status", "--porcelain", "-z", "--no-renames", "-uall") if top else None
    )
    if top is None or listing is None:
        return None
    changes = {
        f"{top}/{entry[3:].rstrip('/')}": entry[:2]
        for entry in listing.split("\0")
        if entry and not (entry[:2] == UNTRACKED and is_disposable(entry[3:]))
    }
    _follow_earlier_commands(changes, top, scene)
    return changes


def _follow_earlier_commands(changes: Changes, top: str, scene: Scene) -> None:
    edits: dict[object, list[str]] = {}
    for effect in scene.earlier_effects:
        if effect.action in CHANGES[:2] and paths.inside(effect.path, top):
            edits.setdefault(effect.command, []).append(effect.path)
    for command in scene.earlier_commands:
        for path in edits.get(command, ()):
            if not is_disposable(path[len(top) :]):
                changes.setdefault(path, EDITED if _is_tracked(path, top, scene) else UNTRACKED)
        if command.program == "patch":
            changes[top] = EDITED
        elif command.program == "git" and paths.inside((call := GitCall(command)).folder, top):
            _follow_git(call, changes, top)


def _is_tracked(path: str, top: str, scene: Scene) -> bool:
    return f"\0{path[len(top) + 1 :]}\0" in "\0" + (scene.git(top, "ls-files", "-z") or "")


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
    return {
        path: code
        for path, code in changes.items()
        if os.path.isdir(f"{path}/.git")
        or any(paths.inside(path, name) or fits(path, name.replace("**/", "")) for name in named)
    }
