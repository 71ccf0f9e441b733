"""What the log keeps of a tool call: what it was aimed at, never what it carried."""

from __future__ import annotations

from hookkit.log.carried_text import without_carried_text
from hookkit.secrets.redaction import excerpt

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookkit.core.call import Event
    from hookkit.system.fastjson import Json

MAX_SUMMARY_CHARS = 400
# Any other field, of any tool, is logged by name alone.
KEPT_FIELDS = (
    *("file_path", "notebook_path", "pattern", "path", "glob"),
    *("url", "query", "skill", "subagent_type"),
)


def describe_call(event: Event) -> Json:
    described = {
        "tool": event.tool[:200],
        "call": event.text("tool_use_id")[:100],
        "input": excerpt(_summary(event), MAX_SUMMARY_CHARS),
    }
    if agent := event.text("agent_type"):
        described["agent"] = agent[:100]
    return described


def _summary(event: Event) -> str:
    if event.command:
        dialect = "powershell" if event.tool == "PowerShell" else "sh"
        return without_carried_text(event.command, event.cwd, dialect)
    kept = [value for name in KEPT_FIELDS if isinstance(value := event.input.get(name), str)]
    return " ".join(kept) or "fields: " + ", ".join(event.input)
