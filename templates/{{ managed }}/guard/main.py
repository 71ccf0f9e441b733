"""Answers a tool call with the guard's verdict, worded for the model that reads it."""

from __future__ import annotations

from guard.conflicts import conflicted_file
from guard.judge import MalformedCallError, judge
from guard.rule import DENY
from guard.rules import secrets  # noqa: F401  # most calls need it, so quickstart should hold it
from hookkit.reply import ask, deny
from hookkit.shell.syntax import LimitError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from guard.rule import Finding
    from hookkit.event import Event
    from hookkit.reply import Reply


def handle(event: Event) -> Reply | None:
    if file := conflicted_file(event.root):
        reason = (
            f"claude-hooks: {file} has merge conflict markers, so every call is refused. Ask the "
            "user to resolve them, or to start Claude Code with CLAUDE_HOOKS_SKIP=guard."
        )
        return deny(reason, "guard.conflict")
    try:
        finding = judge(event)
    except MalformedCallError as error:
        return deny(f"claude-hooks: the guard cannot check this call: {error}.", "guard.bad-input")
    except LimitError as error:
        return deny(too_large(error), "guard.too-large")
    if finding is None:
        return None
    return (deny if finding.verdict == DENY else ask)(refusal(finding), finding.rule.id)


def too_large(error: LimitError) -> str:
    return f"The guard cannot check this command: {error}. Split it into smaller commands."


def refusal(finding: Finding) -> str:
    from hookkit.redaction import excerpt
    from hookkit.shell.command import shown

    rule = finding.rule
    # Only the first line: what follows may be a file's content.
    subject = excerpt(shown(finding.subject).partition("\n")[0], 200)
    is_news = finding.path and finding.path not in subject
    place = f" (affects {excerpt(shown(finding.path), 200)})" if is_news else ""
    example = f" For example: {rule.instead}" if rule.instead else ""
    verb = "Stopped" if finding.verdict == DENY else "Held for the user's approval"
    return (
        f"{verb} by rule {rule.id}: `{subject}`{place}\n{rule.harm} {rule.advice}{example}\n"
        "Do not work around this. If it is really needed, tell the user, who can run it or "
        "change the rule in .claude/hooks.toml."
    )
