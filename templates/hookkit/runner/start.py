"""The ways in: from the launcher, and from a hook's script that is run by hand."""

from __future__ import annotations

import os

from hookkit import installed
from hookkit.core.call import Call
from hookkit.core.reply import Reply
from hookkit.core.setup import Setup
from hookkit.runner.run import Hook, run
from hookkit.system.hints import NoReturn


def run_hooks(root: str, names: list[str], notice: str = "") -> NoReturn:
    """Answer the event on stdin with these managed hooks. `root` holds .claude."""
    # A session keeps its old handlers for a moment after a hook was switched off.
    known = [name for name in names if name in installed.HOOKS]
    if not known:
        os._exit(0)
    run(_setup(root), [Hook(name, installed.HOOKS[name], _handle) for name in known], notice)


def run_custom_hook(root: str, name: str, notice: str = "") -> NoReturn:
    from hookkit.runner.custom import custom_hook

    run(_setup(root), [custom_hook(root, name)], notice)


def run_script(path: str) -> NoReturn:
    # Links are followed last, since .claude may be one.
    root = os.path.realpath(os.path.abspath(os.path.join(path, "../../../..")))
    run_hooks(root, [os.path.basename(path).removesuffix(".py").replace("_", "-")])


def _setup(root: str) -> Setup:
    return Setup(root, packs=installed.PACKS, stacks=installed.STACKS, hooks=[*installed.HOOKS])


def _handle(call: Call) -> Reply | None:
    # Imported here, so that a script that does not load counts as that hook's crash.
    script = __import__(f"hookkit.hooks.{call.hook.replace('-', '_')}.main", fromlist=["handle"])
    reply: Reply | None = script.handle(call)
    return reply
