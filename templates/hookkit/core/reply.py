"""What a hook can answer. A hook with no objection returns None."""

from __future__ import annotations

from hookkit.system.fastjson import Json

# Claude Code replaces longer context with a short preview.
MAX_CONTEXT_CHARS = 10_000
_STRICTNESS = ("pass", "approve", "ask", "deny")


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
        self.new_command: str | None = None
        self.new_texts: dict[str, str] = {}
        self.details = details or {}


class Verdict:
    """The replies of all hooks on one event, as one. The strictest decision wins."""

    decision = "pass"
    reason = ""
    context = ""
    new_input: Json | None = None
    new_command: str | None = None
    is_failure = False  # a hook could not do its check, and so refused
    fails_closed = False  # the client takes a failure of this process for a refusal

    def __init__(self) -> None:
        self.errors: list[str] = []
        self.new_texts: dict[str, str] = {}  # of the tool's result, each under the old one

    def add(self, reply: Reply) -> None:
        self.new_texts.update(reply.new_texts)
        if reply.decision == "error":
            self.errors.append(reply.text)
        elif reply.decision in ("context", "rewrite"):
            self.context = _joined(self.context, reply.text)
            self.new_input = self.new_input if reply.new_input is None else reply.new_input
            self.new_command = reply.new_command or self.new_command
        elif reply.decision == self.decision:
            self.reason = _joined(self.reason, reply.text)
        elif _STRICTNESS.index(reply.decision) > _STRICTNESS.index(self.decision):
            self.decision, self.reason = reply.decision, reply.text
            self.is_failure = "failure" in reply.details


class Answer:
    """What the process gives the agent."""

    def __init__(self) -> None:
        self.output: Json = {}
        self.complaint = ""  # for stderr
        self.exit_code = 0


def _joined(first: str, second: str) -> str:
    return "\n\n".join(filter(None, (first, second)))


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


def replace_command(command: str, context: str, rule: str = "") -> Reply:
    """Before a shell tool: run this command instead, and tell the agent so."""
    reply = Reply("rewrite", context, rule)
    reply.new_command = command
    return reply


def replace_texts(new_texts: dict[str, str], context: str, rule: str = "") -> Reply:
    """After a tool: put new texts in place of these of `result.texts`, and tell the agent so."""
    reply = Reply("rewrite", context, rule)
    reply.new_texts = new_texts
    return reply


def approve(rule: str = "") -> Reply:
    """PermissionRequest: answer the permission prompt with yes."""
    return Reply("approve", rule=rule)


def record(**details: object) -> Reply:
    """Say nothing to Claude Code, but add these fields to this run's line in the log."""
    return Reply("pass", details=details)
