"""The ways in: from the launcher, and from a hook's script that is run by hand."""

from __future__ import annotations

import os
import sys

from hookkit import installed
from hookkit.core.call import Setup
from hookkit.runner.run import run

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NoReturn


def run_hooks(root: str, hooks: list[str]) -> NoReturn:
    """Answer the event on stdin with these managed hooks. `root` holds .claude."""
    hook = hooks[0]
    events = installed.HOOKS[hook]
    setup = Setup(
        hook,
        root,
        timeouts={e: h[1] for e, h in events.items()},
        fails_closed=[e for e, h in events.items() if h[2]],
        profile=installed.PROFILE,
        packs=installed.PACKS,
        stacks=installed.STACKS,
        hooks=list(installed.HOOKS),
    )
    name = f"hookkit.hooks.{hook.replace('-', '_')}.main"
    run(setup, lambda event: __import__(name, fromlist=["handle"]).handle(event))


def run_custom_hook(root: str, name: str) -> NoReturn:
    """The same with a team's own hook: the `handle` of .claude/hooks/NAME/hook.py."""
    from hookkit.agents.claude.registration import registered_in

    sys.path.append(os.path.join(root, ".claude", "hooks", name))
    handlers = [entry for entry in registered_in(root) if entry.is_own and entry.hook == name]
    setup = Setup(
        name,
        root,
        timeouts={e.event: e.handler["timeout"] for e in handlers if "timeout" in e.handler},
        fails_closed=[e.event for e in handlers if e.handler.get("onFailure") == "block"],
        hooks=list(installed.HOOKS),
    )
    run(setup, lambda event: __import__("hook").handle(event))


def run_script(path: str) -> NoReturn:
    # Links are followed last, since .claude may be one.
    root = os.path.realpath(os.path.abspath(os.path.join(path, "../../../..")))
    run_hooks(root, [os.path.basename(path).removesuffix(".py").replace("_", "-")])
