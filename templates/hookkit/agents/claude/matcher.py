"""How Claude Code matches a handler group against a tool name or another subject."""

from __future__ import annotations

import re


def listed_names(matcher: str) -> list[str] | None:
    """The exact names in a matcher, or None when the client reads it as a regex."""
    if re.fullmatch(r"[\w|, -]+", matcher, re.ASCII):
        return [name.strip() for name in re.split(r"[|,]", matcher)]
    return None


def matches(matcher: str | None, subject: str) -> bool:
    if not matcher or matcher == "*":
        return True
    if (names := listed_names(matcher)) is not None:
        return subject in names
    try:
        return re.search(matcher, subject) is not None
    except re.error:
        return False
