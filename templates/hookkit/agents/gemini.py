"""Gemini CLI. Its "ask" is not used, since that hangs a run with no terminal."""

from __future__ import annotations

import os

from hookkit.agents.adapter import AFTER_TOOL, Adapter, folder_below
from hookkit.agents.parts import Part, as_regex, listed, mcp_part, search_part
from hookkit.core.call import BEFORE_COMPACTION, BEFORE_TOOL, PROMPT, TURN_END
from hookkit.core.reply import Answer
from hookkit.system.fastjson import Json, as_object, text_at

_SHELL = "run_shell_command"
_FOLDER = {"dir_path": "path"}
_SEARCH = ("Grep", {**_FOLDER, "include_pattern": "glob", "include": "glob"})


class Gemini(Adapter):
    name, title = "gemini", "Gemini CLI"
    events = {
        "BeforeTool": BEFORE_TOOL,
        "AfterTool": AFTER_TOOL,
        "BeforeAgent": PROMPT,
        "AfterAgent": TURN_END,
        "PreCompress": BEFORE_COMPACTION,
    }
    tools = {
        _SHELL: ("Bash", {"is_background": "run_in_background"}),
        "read_file": ("Read", {}),
        "write_file": ("Write", {}),
        "replace": ("Edit", {"allow_multiple": "replace_all"}),
        "grep_search": _SEARCH,
        "search_file_content": _SEARCH,
        "glob": ("Glob", _FOLDER),
        "list_directory": ("Glob", _FOLDER),
        "read_background_output": ("TaskOutput", {}),
        "web_fetch": ("WebFetch", {}),
        "google_web_search": ("WebSearch", {}),
    }
    can_replace_results = True
    input_field = "tool_input"

    def common_fields(self) -> Json:
        folder = text_at(self.given, "dir_path") if self.payload.get("tool_name") == _SHELL else ""
        return {
            "cwd": folder_below(text_at(self.payload, "cwd"), folder),
            "last_assistant_message": text_at(self.payload, "prompt_response"),
        }

    def translate(self, tool: str, cwd: str) -> list[Part]:
        given = self.given
        if mcp := as_object(self.payload.get("mcp_context")):
            return [mcp_part(text_at(mcp, "server_name"), text_at(mcp, "tool_name"), given)]
        if tool == "read_many_files":
            return [_reading(name, cwd) for name in listed(given.get("include"))]
        if self.tools.get(tool) is _SEARCH:
            mode = "files_with_matches" if given.get("names_only") else "content"
            given = {**given, "output_mode": mode, "-i": not given.get("case_sensitive")}
            if given.get("fixed_strings"):
                given["pattern"] = as_regex(given.get("pattern"))
        return [self.renamed(tool, given, cwd)]

    def output(self) -> object:
        return as_object(self.payload.get("tool_response")).get("llmContent")

    def has_failed(self, output: str) -> bool:
        has_code = self.payload.get("tool_name") == _SHELL and "\nExit Code: " in output
        return has_code or bool(as_object(self.payload.get("tool_response")).get("error"))

    def refuse_tool(self, answer: Answer, reason: str) -> None:
        super().refuse_tool(answer, reason)
        answer.output = {"decision": "deny", "reason": reason}  # JSON outranks the exit code


def _reading(name: object, cwd: str) -> Part:
    """To read a folder or a glob is to search it for every line."""
    if not isinstance(name, str) or os.path.isfile(os.path.join(cwd, name)):
        return Part("Read", {"file_path": name})
    return search_part({"pattern": ".", "glob": name, "output_mode": "content"}, cwd)
