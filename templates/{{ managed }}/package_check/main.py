"""Lets most commands through at a glance. The rest is loaded only for a likely install."""

from __future__ import annotations

from hookkit.event import Event
from hookkit.reply import Reply

MANAGERS = ("pip", "uv", "poetry", "pdm", "npm", "yarn", "bun")
VERBS = frozenset(("install", "i", "in", "add", "a", "ci", "dlx", "exec", "x", "tool", "yarn"))
RUNNERS = ("npx", "uvx", "bunx", "pipx")


def handle(event: Event) -> Reply | None:
    command = event.command
    if not any(runner in command for runner in RUNNERS):
        if not any(manager in command for manager in MANAGERS):
            return None
        if VERBS.isdisjoint(command.translate(str.maketrans("'\";&|()", "       ")).split()):
            return None
    from package_check.judging import judge_call

    return judge_call(event)
