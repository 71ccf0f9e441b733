"""What the log keeps of a tool call: what it was aimed at, never what it carried."""

from __future__ import annotations

from hookkit.core.call import Call
from hookkit.log.carried_text import without_carried_text
from hookkit.secrets.redaction import excerpt
from hookkit.system.fastjson import Json

MAX_SUMMARY_CHARS = 400


def describe_call(call: Call) -> Json:
    described = {
        "tool": call.tool.name[:200],
        "call": call.id[:100],
        "input": excerpt(_summary(call), MAX_SUMMARY_CHARS),
    }
    if call.subagent and call.subagent.role:
        described["agent"] = call.subagent.role[:100]
    return described


def _summary(call: Call) -> str:
    tool = call.tool
    return without_carried_text(tool.command, call.cwd, tool.dialect) if tool.command else tool.aim
