"""Codex, which reads and searches through its shell, and edits by patch."""

from __future__ import annotations

from hookkit.agents.adapter import Adapter
from hookkit.agents.parts import Part, patch_parts
from hookkit.system.fastjson import Json


class Codex(Adapter):
    name, title = "codex", "Codex"
    tools = {"view_image": ("Read", {"path": "file_path"}), "spawn_agent": ("Agent", {})}
    can_replace_results = True

    def translate(self, tool: str, cwd: str) -> list[Part]:
        if tool == "apply_patch":
            return patch_parts(self.given.get("command"))
        return super().translate(tool, cwd)

    def output(self) -> object:
        response = self.payload.get("tool_response")
        return response.get("content", response) if isinstance(response, dict) else response

    def wrap(self, specific: Json) -> Json:
        if self.input_field in specific:  # or it discards the reply
            specific["permissionDecision"] = "allow"
        return super().wrap(specific)
