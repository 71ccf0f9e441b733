"""Keeps the client from reloading settings that would take a session's hooks by accident."""

from __future__ import annotations

import os

from hookkit.agents.claude.loaded import GUARD, LoadedSettings
from hookkit.core.call import Call
from hookkit.core.reply import Reply, deny
from hookkit.core.setup import MANAGED
from hookkit.system.hints import Any, Mapping

HELD = (
    "claude-hooks: {}, so this session keeps the settings that it had, and stays guarded. Other "
    "edits to settings wait too, and a new session would lack those hooks. To mend it, finish the "
    "merge, restore the file with git, or run: claude-hooks update"
)
UNGUARDED = (
    "claude-hooks: the guard is on for this repo, but .claude/settings.json does not start it, so "
    "this session is not guarded. Run: claude-hooks update"
)


def watch(call: Call, hooks: Mapping[str, Mapping[str, Any]]) -> Reply | None:
    """`hooks` gives the events of each hook that the repo has on."""
    now = LoadedSettings(call.root)
    with call.store("registered") as session:
        if call.event == "ConfigChange":
            wanted = {f"{hook} {event}" for hook, events in hooks.items() for event in events}
            lost = wanted.intersection(session or [GUARD]) - now.handlers
            if lost and not now.disables_hooks and not _is_another_release(call, now):
                return _hold(call, now, lost)
            _release(call)
        elif call.subject == "clear" and GUARD not in now.handlers:
            return None  # the same client goes on, perhaps with settings that were kept
        elif now.lacks_the_guard:
            call.tell_user_once(UNGUARDED)
        # A client that starts us from a file that looks invalid knows better, so nothing is held.
        if now.handlers or call.subject == "startup":
            session.clear()
            session.update(dict.fromkeys(now.handlers or ["none"], True))
    return None


def _is_another_release(call: Call, now: LoadedSettings) -> bool:
    """Its launcher is there, and does without our runtime, so it needs its own handlers."""
    files = [f"{call.root}/{MANAGED}/{name}" for name in ("launch.sh", "hookkit.txt")]
    return bool(now.handlers) and [*map(os.path.exists, files)] == [True, False]


def _hold(call: Call, now: LoadedSettings, lost: set[str]) -> Reply:
    names = ", ".join(sorted({handler.split()[0] for handler in lost}))
    problem = now.fault or f".claude/settings.json has lost the handlers of {names}"
    # The client shows nothing that is said on this event, so the next hook tells the person.
    with call.store("held") as held:
        held["problem"] = problem
        if call.setup.from_last_good:  # that has a notice of its own
            held["told"] = True
    return deny(HELD.format(problem), "guard.settings-kept")


def _release(call: Call) -> None:
    if os.path.exists(path := call.store("held").path):
        os.unlink(path)


def tell_of_hold(call: Call) -> None:
    with call.store("held") as held:
        if "problem" in held and not held.get("told"):
            held["told"] = True
            call.tell_user(HELD.format(held["problem"]))
