"""Tells the person, outside the terminal, that Claude is waiting."""

from __future__ import annotations

import os
import sys

from hookkit.core.call import Call
from hookkit.hooks.notify.desktops import alert_command
from hookkit.hooks.notify.policy import Settings
from hookkit.secrets.redaction import excerpt
from hookkit.system.process import run_program

MAX_MESSAGE_CHARS = 200


def handle(call: Call) -> None:
    settings = call.settings(Settings)
    kind = call.subject
    if kind and kind not in settings.types:
        return
    title = _printable(f"Claude Code: {os.path.basename(call.root)}")
    message = _printable(excerpt(call.notification, MAX_MESSAGE_CHARS)) or "Claude is waiting"
    argv, env = alert_command(sys.platform, title, message)
    if settings.command:
        argv, env = [*settings.command, title, message], {}
    try:
        finished = run_program(argv, call.root, call.seconds_left() - 1, env=env)
    except OSError as error:
        problem = f"cannot start ({error.strerror}). Install it"
    else:
        if finished.code == 0:
            return
        problem = "could not show an alert. Check that this session has a desktop"
    call.tell_user_once(
        f"notify: {argv[0]} {problem}, set `command` under [notify] in .claude/hooks.toml, "
        "or turn alerts off with CLAUDE_HOOKS_SKIP=notify."
    )


def _printable(text: str) -> str:
    return "".join([char if char.isprintable() else " " for char in text]).strip()
