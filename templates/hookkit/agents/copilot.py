"""Copilot CLI. It reads Claude's settings and uses Claude's tool names, with its own fields."""

from __future__ import annotations

from hookkit.agents.adapter import Adapter
from hookkit.agents.parts import Part, listed, mcp_part, patch_parts
from hookkit.core.reply import Answer
from hookkit.system.fastjson import Json, as_object, text_at

_FILE = {"path": "file_path", "file_text": "content"}
_EDIT = {**_FILE, "old_str": "old_string", "new_str": "new_string"}


class Copilot(Adapter):
    name, title = "copilot", "Copilot CLI"
    tools = {
        "Read": ("Read", _FILE),
        "Write": ("Write", _FILE),
        "Edit": ("Edit", _EDIT),
        "Grep": ("Grep", {"paths": "path"}),
        "Glob": ("Glob", {"paths": "path"}),
        "read_bash": ("TaskOutput", {}),
        "read_powershell": ("TaskOutput", {}),
    }
    can_ask = can_replace_results = limits_holds = True

    def translate(self, tool: str, cwd: str) -> list[Part]:
        given, as_sent = self.given, self.payload.get("tool_input")
        if tool in ("Edit", "apply_patch") and "path" not in given:
            return patch_parts(text_at(given, "input", "patch") or as_sent)
        if tool == "Edit":  # one editor may do the work of all three tools
            tool = {"view": "Read", "create": "Write"}.get(text_at(given, "command"), tool)
        if tool in ("Grep", "Glob") and "paths" in given:
            paths = listed(given["paths"] or ".")
            return [self.renamed(tool, {**given, "paths": path}, cwd) for path in paths]
        if "-" in tool:  # SERVER-TOOL, and either may have hyphens of its own
            is_snake_case = "_" in tool.rpartition("-")[2]
            server, _, name = tool.rpartition("-") if is_snake_case else tool.partition("-")
            return [mcp_part(server, name, given)]
        return [self.renamed(tool, given, cwd)]

    def output(self) -> object:
        return as_object(self.payload.get("tool_result")).get("text_result_for_llm")

    def has_failed(self, output: str) -> bool:
        _, mark, code = output.rpartition("\n")[2].partition(" completed with exit code ")
        return bool(mark) and code != "0>"

    def refuse_tool(self, answer: Answer, reason: str) -> None:
        super().refuse_tool(answer, reason)
        # After exit 2, it loses a reason that is nested.
        answer.output = {"permissionDecision": "deny", "permissionDecisionReason": reason}

    def wrap(self, specific: Json) -> Json:
        context = specific.pop("additionalContext", "")
        output = super().wrap(specific) if specific else {}
        return {**output, "additionalContext": context} if context else output
