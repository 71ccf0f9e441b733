"""Lets foreground calls through at a glance. The rest is loaded only for the others."""

from __future__ import annotations

from hookkit.core.call import Call
from hookkit.core.reply import Reply

NOT_BACKGROUND = ("&&", ">&", "<&", "&>", "|&")
DETACHING_PROGRAMS = ("setsid", "tmux", "screen -", "start-job")


def handle(call: Call) -> Reply | None:
    if not call.tool.command or not (call.tool.in_background or _may_detach(call.tool.command)):
        return None
    from hookkit.hooks.cpu_budget.budget import judge_launch

    return judge_launch(call)


def _may_detach(command: str) -> bool:
    for operator in NOT_BACKGROUND:
        command = command.replace(operator, " ")
    return "&" in command or any(program in command.lower() for program in DETACHING_PROGRAMS)
