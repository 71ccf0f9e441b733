"""Lets commands that push nothing through. The audit is loaded for the others."""

from __future__ import annotations

from hookkit.core.call import Call
from hookkit.core.reply import Reply
from hookkit.shell import commands_of


def handle(call: Call) -> Reply | None:
    if not any(each.program == "git" and "push" in each.args for each in commands_of(call)):
        return None
    from hookkit.hooks.push_audit.audit import audit_call

    return audit_call(call)
