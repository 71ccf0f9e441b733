"""Lets most commands through at a glance. The rest is loaded only for a likely install."""

from __future__ import annotations

from hookkit.core.call import Call
from hookkit.core.reply import Reply

MANAGERS = ("pip", "uv", "poetry", "pdm", "npm", "yarn", "bun")
INSTALL_WORDS = frozenset("install i in add a ci dlx exec x tool yarn".split())
RUNNERS = ("npx", "uvx", "bunx", "pipx")
SPACE_OUT = dict.fromkeys(map(ord, "'\";&|()="), " ")


def handle(call: Call) -> Reply | None:
    command = call.tool.command
    if not any(runner in command for runner in RUNNERS):
        if not any(manager in command for manager in MANAGERS):
            return None
        adds_to_run = "uv" in command and ("--with" in command or " -w" in command)
        if not adds_to_run and INSTALL_WORDS.isdisjoint(command.translate(SPACE_OUT).split()):
            return None
    from hookkit.hooks.package_check.judging import judge_call

    return judge_call(call)
