"""Runs one of the team's own hooks: the `handle` function of .claude/hooks/NAME/hook.py."""

from __future__ import annotations

import os
import sys

from hookkit.event import MANAGED, Setup
from hookkit.protocol import run
from hookkit.registration import registered_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookkit.event import Event
    from hookkit.reply import Reply


def main() -> None:
    managed, _, name = sys.argv[1:4]  # as launch.sh passes them
    hooks_folder = os.path.dirname(os.path.normpath(managed))
    # Last, so that a module of the team's never hides one of Python's or ours.
    sys.path.append(os.path.join(hooks_folder, name))
    run(_setup(name, os.path.realpath(os.path.join(hooks_folder, "../.."))), _handle)


def _setup(name: str, root: str) -> Setup:
    """Read from the settings, so that a timeout is written down only once."""
    handlers = [entry for entry in registered_in(root) if entry.is_own and entry.hook == name]
    is_logged = os.path.exists(os.path.join(root, MANAGED, "audit_log", "hook.py"))
    return Setup(
        name,
        root,
        timeouts={e.event: e.handler["timeout"] for e in handlers if "timeout" in e.handler},
        fails_closed=[e.event for e in handlers if e.handler.get("onFailure") == "block"],
        hooks=["audit-log"] if is_logged else [],
    )


def _handle(event: Event) -> Reply | None:
    # Imported here, so that a script that does not load is logged as a crash.
    # A stray print() would spoil the answer on stdout.
    answer_stream, sys.stdout = sys.stdout, sys.stderr
    try:
        reply: Reply | None = __import__("hook").handle(event)
    finally:
        sys.stdout = answer_stream
    if reply is not None and not hasattr(reply, "decision"):
        raise TypeError(f"handle() must return None or a reply such as deny(...), not {reply!r}")
    return reply
