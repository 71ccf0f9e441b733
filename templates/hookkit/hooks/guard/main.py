"""Answers a tool call with the guard's verdict, worded for the model that reads it."""

from __future__ import annotations

from hookkit.core.call import Call
from hookkit.core.reply import Reply, ask, deny
from hookkit.hooks.guard.judge import MalformedCallError, judge
from hookkit.hooks.guard.rule import DENY, Objection
from hookkit.shell.command import shown
from hookkit.shell.syntax import LimitError


def handle(call: Call) -> Reply | None:
    try:
        objection = judge(call)
    except MalformedCallError as error:
        return deny(f"claude-hooks: the guard cannot check this call: {error}.", "guard.bad-input")
    except LimitError as error:
        return deny(too_large(error), "guard.too-large")
    if objection is None:
        return None
    return (deny if objection.verdict == DENY else ask)(refusal(objection), objection.rule.id)


def too_large(error: LimitError) -> str:
    return f"The guard cannot check this command: {error}. Split it into smaller commands."


def refusal(objection: Objection) -> str:
    from hookkit.secrets.redaction import excerpt

    rule = objection.rule
    # Only the first line: what follows may be a file's content.
    subject = excerpt(shown(objection.subject).partition("\n")[0], 200)
    is_news = objection.path and objection.path not in subject
    place = f" (affects {excerpt(shown(objection.path), 200)})" if is_news else ""
    example = f" For example: {rule.instead}" if rule.instead else ""
    verb = "Stopped" if objection.verdict == DENY else "Held for the user's approval"
    return (
        f"{verb} by rule {rule.id}: `{subject}`{place}\n{rule.harm} {rule.advice}{example}\n"
        "Do not work around this. If it is really needed, tell the user, who can run it or "
        "change the rule in .claude/hooks.toml."
    )
