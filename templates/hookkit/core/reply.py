"""What a hook can answer. A hook with no objection returns None."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookkit.system.fastjson import Json

# Claude Code replaces longer context with a short preview.
MAX_CONTEXT_CHARS = 10_000


class Reply:
    def __init__(
        self,
        decision: str,
        text: str = "",
        rule: str = "",
        *,
        new_input: Json | None = None,
        details: Json | None = None,
    ) -> None:
        self.decision = decision
        self.text = text
        self.rule = rule
        self.new_input = new_input
        self.details = details or {}


def deny(reason: str, rule: str = "") -> Reply:
    """Refuse the tool call or the prompt, or on Stop, hold the turn. Claude reads the reason."""
    return Reply("deny", reason, rule)


def ask(reason: str, rule: str = "") -> Reply:
    """PreToolUse: let the person decide."""
    return Reply("ask", reason, rule)


def add_context(text: str, rule: str = "") -> Reply:
    """Give Claude something to read."""
    return Reply("context", text, rule)


def rewrite(new_input: Json, context: str, rule: str = "") -> Reply:
    """PreToolUse: replace the whole tool input, and tell Claude so."""
    return Reply("rewrite", context, rule, new_input=new_input)


def approve(rule: str = "") -> Reply:
    """PermissionRequest: answer the permission prompt with yes."""
    return Reply("approve", rule=rule)


def record(**details: object) -> Reply:
    """Say nothing to Claude Code, but add these fields to this run's line in the log."""
    return Reply("pass", details=details)
