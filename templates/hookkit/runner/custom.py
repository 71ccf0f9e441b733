"""A team's own hook: the `handle` function of .claude/hooks/NAME/hook.py."""

from __future__ import annotations

import os
import sys
from importlib.machinery import FileFinder, SourceFileLoader

from hookkit.agents.claude.event import Event
from hookkit.agents.claude.registration import registered_in
from hookkit.core.call import DEFAULT_TIMEOUT, Call
from hookkit.core.reply import Reply
from hookkit.runner.run import Hook


class _FromSource(SourceFileLoader):
    """Bytecode goes by size and whole seconds, so what other tools left there may be stale."""

    def path_stats(self, path: str) -> dict[str, int]:
        raise OSError(path)


def custom_hook(root: str, name: str) -> Hook:
    """Its events are read from the settings, so that a timeout is written down only once."""
    # Last, so that a module of the team's never hides one of Python's.
    sys.path.append(folder := os.path.join(root, ".claude", "hooks", name))
    sys.path_importer_cache[folder] = FileFinder(folder, (_FromSource, [".py"]))
    events = {}
    for entry in registered_in(root):
        if entry.is_custom and name in entry.hooks:
            timeout = entry.handler.get("timeout", DEFAULT_TIMEOUT)
            events[entry.event] = ("", timeout, entry.handler.get("onFailure") == "block")
    return Hook(name, events or {"": ("", DEFAULT_TIMEOUT, False)}, _handle)


def _handle(call: Call) -> Reply | None:
    # A stray print() would spoil the answer on stdout.
    answer_stream, sys.stdout = sys.stdout, sys.stderr
    try:
        reply = __import__("hook").handle(Event(call))
    finally:
        sys.stdout = answer_stream
    if reply is None or isinstance(reply, Reply):
        return reply
    raise TypeError(f"handle() must return None or a reply such as deny(...), not {reply!r}")
