"""Whether the set-up of a repo that is not trusted protects as well as the person's own install."""

from __future__ import annotations

from hookkit.agents.claude.matcher import matches
from hookkit.agents.claude.registration import Registration, registered_in
from hookkit.core.setup import MANAGED, Setup
from hookkit.loader import Sources
from hookkit.policy import LOCAL_FILE
from hookkit.policy.in_force import load_policy, read_files
from hookkit.policy.loading import read_source, sets_nothing
from hookkit.system.fastjson import Json

_FROM_ANSWERS = ("hookkit.installed", "hookkit.toolchain.stack_data")
_USUAL_FIELDS = {"type", "command", "onFailure", "timeout", "statusMessage"}


def equalled_hooks(setup: Setup, start: str, payload: Json) -> set[str]:
    """Those that the repo starts for this event, with the same code and no looser a policy."""
    own = setup.installed_in
    if not sets_nothing(read_source(own)) or LOCAL_FILE in read_files(own):
        return set()
    _, left_out = load_policy(setup.root, setup.hooks, setup.kept_at, own, setup.repo_lock)
    if left_out or not _has_the_same_code(setup.root, own):
        return set()
    usual, tool = {_shape(entry) for entry in registered_in(own)}, payload.get("tool_name")
    return {
        hook
        for entry in registered_in(start)
        if entry.is_managed and entry.event == payload["hook_event_name"]
        if _shape(entry) in usual and _USUAL_FIELDS.issuperset(entry.handler)
        if not tool or matches(entry.matcher, str(tool))
        for hook in entry.hooks
    }


def _has_the_same_code(root: str, own: str) -> bool:
    theirs, ours = (Sources(f"{folder}/{MANAGED}") for folder in (root, own))
    shared = (theirs.modules.keys() & ours.modules.keys()).difference(_FROM_ANSWERS)
    return (
        not theirs.damage()
        and "hookkit.runner.start" in shared
        and theirs.files["launch.sh"] == ours.files["launch.sh"]
        and all(theirs.modules[name][1].strip() == ours.modules[name][1].strip() for name in shared)
    )


def _shape(entry: Registration) -> str:
    """Its command, whichever hooks share it."""
    ids = ",".join(entry.hooks)
    return entry.command.replace(f"set -- {ids} ", "").replace(f'= "{ids}",', "")
