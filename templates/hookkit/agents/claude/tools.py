"""Claude Code's tools: their names, and the fields of their input."""

from __future__ import annotations

from hookkit.core import tool_use
from hookkit.core.tool_use import EDIT, LIST, READ, SEARCH, SHELL, WRITE, FileUse, Query, ToolUse
from hookkit.system.fastjson import Json, as_object, text_at

KINDS = {
    **dict.fromkeys(("Bash", "PowerShell", "Monitor"), SHELL),
    **dict.fromkeys(("Edit", "NotebookEdit"), EDIT),
    **dict.fromkeys(("WebFetch", "WebSearch"), tool_use.WEB),
    "Read": READ,
    "Write": WRITE,
    "Grep": SEARCH,
    "Glob": LIST,
    "Agent": tool_use.SUBAGENT,
}
_WATCHERS = ("TaskOutput", "BashOutput", "WebFetch", "Monitor", "ListAgents")
# Tools that show or upload files, with the fields that name them.
_OTHER_READERS = {
    "Artifact": ("file_path", "file_paths"),
    "Projects": ("local_path",),
    "SendUserFile": ("files", "file_path"),
    "LSP": ("filePath",),
    "ReadMcpResourceTool": ("uri",),
}
_PATH_FIELDS = ("file_path", "notebook_path", "path")
# Any other field, of any tool, is logged by name alone.
_LOGGED_FIELDS = "file_path notebook_path pattern path glob url query skill subagent_type".split()


def read_tool(name: str, tool_input: object) -> ToolUse:
    given = as_object(tool_input)
    kind = tool_use.MCP if name.startswith("mcp__") else KINDS.get(name, tool_use.OTHER)
    tool = ToolUse(name, kind, given)
    tool.watches = name in _WATCHERS
    if tool.kind == SHELL:
        _read_command(tool, given)
    elif tool.kind in (READ, WRITE, EDIT, SEARCH, LIST):
        _read_files(tool, given)
    elif name == "ExitWorktree":
        tool.discards_worktree = given.get("action") == "remove" and bool(
            given.get("discard_changes")
        )
    elif name in _OTHER_READERS:
        _read_named_files(tool, given)
    elif not name:
        tool.defect = "it names no tool"
    if not tool.command:
        logged = [given[field] for field in _LOGGED_FIELDS if isinstance(given.get(field), str)]
        tool.aim = " ".join(logged) or "fields: " + ", ".join(given)
    return tool


def input_for(name: str, text: str) -> Json:
    """The input that has this tool run a command, or work on a path."""
    return {"command" if KINDS.get(name) == SHELL else "file_path": text}


def _read_command(tool: ToolUse, given: Json) -> None:
    is_monitor = tool.name == "Monitor"  # which may watch something other than a command
    if not is_monitor and not isinstance(given.get("command"), str):
        tool.defect = "it has no command"
    tool.command = text_at(given, "command")
    tool.dialect = "powershell" if tool.name == "PowerShell" else "sh"
    tool.in_background = is_monitor or bool(given.get("run_in_background"))
    tool.leaves_sandbox = bool(given.get("dangerouslyDisableSandbox"))


def _read_named_files(tool: ToolUse, given: Json) -> None:
    values = [given.get(field) for field in _OTHER_READERS[tool.name]]
    names = [name for value in values for name in (value if isinstance(value, list) else [value])]
    local = [name.removeprefix("file://") for name in names if isinstance(name, str)]
    tool.files = [FileUse(READ, name) for name in local if name and "://" not in name]


def _read_files(tool: ToolUse, given: Json) -> None:
    path = next((given[field] for field in _PATH_FIELDS if given.get(field)), None)
    if tool.kind in (SEARCH, LIST):
        path = path or "."
        tool.query = query = Query(str(given.get("pattern", "")))
        query.shows_lines = given.get("output_mode") == "content"
        query.ignores_case = bool(given.get("-i"))
        of_type = [f"*.{given['type']}"] if given.get("type") else []
        query.globs = [*str(given.get("glob") or "").split(), *of_type]
    if isinstance(path, str):
        new_text = text_at(given, "content", "new_string", "new_source")
        tool.files = [FileUse(tool.kind, path, new_text, text_at(given, "old_string"))]
    else:
        tool.defect = "it has no path"
