"""Cursor. It reads Claude's settings, and does not enforce an "ask" from there."""

from __future__ import annotations

from hookkit.agents.adapter import AFTER_TOOL, Adapter, folder_below
from hookkit.agents.parts import Part, listed, mcp_part
from hookkit.agents.patch import DELETE
from hookkit.core.call import BEFORE_COMPACTION, BEFORE_TOOL, PROMPT, SESSION_END, TURN_END
from hookkit.core.reply import Answer
from hookkit.system import fastjson
from hookkit.system.fastjson import Json, as_object, text_at


class Cursor(Adapter):
    name, title = "cursor", "Cursor"
    events = {
        "preToolUse": BEFORE_TOOL,
        "postToolUse": AFTER_TOOL,
        "postToolUseFailure": "PostToolUseFailure",
        "beforeSubmitPrompt": PROMPT,
        "stop": TURN_END,
        "subagentStop": "SubagentStop",
        "sessionStart": "SessionStart",
        "sessionEnd": SESSION_END,
        "preCompact": BEFORE_COMPACTION,
    }
    tools = {
        "Shell": ("Bash", {}),
        "Grep": ("Grep", {"file_path": "path"}),
        "List": ("Glob", {"file_path": "path"}),
        "Fetch": ("WebFetch", {}),
        "Task": ("Agent", {}),
    }
    also_matches = {"Write": "Edit"}
    input_field = "updated_input"

    def common_fields(self) -> Json:
        payload = self.payload
        root = next(iter(listed(payload.get("workspace_roots"))), "")
        folder = text_at(self.given, "cwd") if payload.get("tool_name") == "Shell" else ""
        is_cut_short = payload.get("status") in ("aborted", "error")
        return {
            "session_id": text_at(payload, "conversation_id", "session_id"),
            "cwd": folder_below(str(root or ""), folder or text_at(payload, "cwd")),
            "duration_ms": payload.get("duration"),
            "stop_hook_active": bool(payload.get("loop_count")) or is_cut_short,
        }

    def translate(self, tool: str, cwd: str) -> list[Part]:
        given = self.given
        if tool.startswith("MCP:"):  # it does not name the server
            return [mcp_part("cursor", tool.removeprefix("MCP:"), given)]
        if tool == "Delete":
            return [Part("Edit", {**given, "old_string": "", "new_string": ""}, DELETE)]
        if tool == "Grep":
            given = {**given, "output_mode": given.get("output_mode") or "content"}
        return [self.renamed(tool, given, cwd)]

    def output(self) -> object:
        output = self.payload.get("tool_output")
        try:
            fields = as_object(fastjson.loads(str(output).encode("utf-8", "replace")))
        except ValueError:
            return output
        return fields.get("output", fields)

    def refuse_tool(self, answer: Answer, reason: str) -> None:
        """After exit 2 it would show raw JSON. Output that it cannot read stops the call too."""
        answer.output = {"permission": "deny", "user_message": reason, "agent_message": reason}

    def block(self, event: str, reason: str) -> Json:
        if event == PROMPT:
            return {"continue": False, "user_message": reason}
        return {"additional_context" if event == AFTER_TOOL else "followup_message": reason}

    def wrap(self, specific: Json) -> Json:
        if context := specific.pop("additionalContext", ""):
            specific["additional_context"] = context
        return specific
