"""Lets commands that cannot be a push through at a glance. The rest is loaded for the others."""

from __future__ import annotations

from hookkit.core.call import Call
from hookkit.core.reply import Reply
from hookkit.git import BUILT_IN

_PLAIN_WORDS = str.maketrans(";&|()`", " " * 6, "\"'\\")


def handle(call: Call) -> Reply | None:
    if not _may_push(call.tool.command):
        return None
    from hookkit.hooks.push_audit.audit import audit_call

    return audit_call(call)


def _may_push(command: str) -> bool:
    text = command.translate(_PLAIN_WORDS)
    if "git" not in text:
        return False
    words = iter(text.split())
    for word in words:
        if word == "git":
            while (following := next(words, "")).startswith("-"):
                if following in ("-C", "-c"):
                    next(words, "")
            if following.replace("-", "").isalnum() and following not in BUILT_IN:
                return True
    return "push" in text
