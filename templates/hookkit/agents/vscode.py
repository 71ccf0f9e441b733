"""VS Code's own agent. It can read Claude's settings, and then ignores their matchers."""

from __future__ import annotations

from hookkit.agents.adapter import AFTER_TOOL, Adapter
from hookkit.agents.parts import Part, as_regex, listed, mcp_part, patch_parts
from hookkit.core.call import PROMPT
from hookkit.system.fastjson import Json, as_object

_FILE = {"filePath": "file_path"}
_REPLACE = "replace_string_in_file"


class VSCode(Adapter):
    name, title = "vscode", "VS Code"
    tools = {
        "run_in_terminal": ("Bash", {"isBackground": "run_in_background"}),
        "send_to_terminal": ("Bash", {}),
        "get_terminal_output": ("TaskOutput", {}),
        "read_file": ("Read", _FILE),
        "view_image": ("Read", _FILE),
        "create_file": ("Write", _FILE),
        _REPLACE: ("Edit", {**_FILE, "oldString": "old_string", "newString": "new_string"}),
        "insert_edit_into_file": ("Edit", {**_FILE, "code": "new_string"}),
        "edit_notebook_file": (
            "NotebookEdit",
            {"filePath": "notebook_path", "newCode": "new_source"},
        ),
        "grep_search": (
            "Grep",
            {"query": "pattern", "includePattern": "glob", "includeIgnoredFiles": "no_ignore"},
        ),
        "file_search": ("Glob", {"query": "pattern"}),
        "list_dir": ("Glob", {}),
        "fetch_webpage": ("WebFetch", {}),
        "runSubagent": ("Agent", {}),
    }
    can_ask = True

    def translate(self, tool: str, cwd: str) -> list[Part]:
        given = self.given
        if tool == "apply_patch":
            return patch_parts(given.get("input"))
        if tool == "multi_replace_string_in_file":
            edits = listed(given.get("replacements"))
            return [self.renamed(_REPLACE, as_object(edit), cwd) for edit in edits]
        if tool.startswith("mcp_"):
            server, _, name = tool.removeprefix("mcp_").partition("_")
            return [mcp_part(server, name, given)]
        if tool == "create_and_run_task":
            task = as_object(given.get("task"))
            words = [task.get("command"), *listed(task.get("args") or [])]
            return [self.renamed("Bash", {"command": " ".join(map(str, words))}, cwd)]
        if tool == "grep_search":
            given = {**given, "output_mode": "content", "-i": True}
            if given.get("isRegexp") is False:  # with no match, it tries the other reading
                given["query"] = f"{as_regex(given.get('query'))}|{given.get('query')}"
        return [self.renamed(tool, given, cwd)]

    def block(self, event: str, reason: str) -> Json:
        if event == PROMPT:
            return {"continue": False, "stopReason": reason}
        fields = super().block(event, reason)
        return fields if event == AFTER_TOOL else self.wrap(fields)
