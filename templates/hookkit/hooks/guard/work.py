"""Which uncommitted work there is to lose, once the call's earlier commands have run."""

from __future__ import annotations

import os

from hookkit.git.aliases import without_aliases
from hookkit.git.forecast import Changes, Forecast
from hookkit.git.runner import GitError
from hookkit.hooks.guard.surroundings import Surroundings
from hookkit.shell.command import Command
from hookkit.shell.git_call import GitCall
from hookkit.shell.words import is_known
from hookkit.system import paths
from hookkit.system.folders import is_disposable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence


def work_in(
    folder: str, command: Command, around: Surroundings, pathspecs: Sequence[str] = ()
) -> Changes | None:
    """The work in a folder's checkout when the command runs. None when git cannot tell."""
    top = paths.checkout_top(paths.resolve(folder)) if is_known(folder) else None
    if top is None or command.remote:
        return None
    try:
        forecast = _forecast(top, around)
        named = forecast.named(pathspecs, folder)
    except GitError:
        return None
    return {
        path: file
        for path, file in named.items()
        if not forecast.is_saved(path, command)
        if not (file.untracked and is_disposable(path[len(top) + 1 :]))
    }


def work_near(targets: list[str], command: Command, around: Surroundings) -> Changes | None:
    """The same for every checkout that holds one of these paths."""
    folders = {path if os.path.isdir(path) else paths.parent_of(path) for path in targets}
    tops = {paths.checkout_top(folder) or folder for folder in folders}
    changes: Changes = {}
    for top in sorted(tops):
        if (found := work_in(top, command, around)) is None:
            return None
        changes |= {path: file for path, file in found.items() if path == top or path not in tops}
    return changes


def _forecast(top: str, around: Surroundings) -> Forecast:
    if top not in around.forecasts:
        around.forecasts[top] = Forecast(around.git_in(top)), 0
    forecast, steps_followed = around.forecasts.pop(top)  # one that fails halfway is not kept
    for command, effects in around.steps[steps_followed:]:
        for effect in effects:
            if effect.action in ("write", "edit") and paths.inside(effect.path, top):
                for path in effect.matches():
                    forecast.note_edit(path)
        if command.program == "patch":
            forecast.note_edit(top)
        elif command.program == "git" and not command.remote:
            for call in without_aliases(GitCall(command), forecast.git):
                if paths.checkout_top(paths.resolve(call.folder)) == top:
                    forecast.follow(call)
    around.forecasts[top] = forecast, len(around.steps)
    return forecast
