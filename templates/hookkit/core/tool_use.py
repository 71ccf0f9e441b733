"""What an agent asks a tool to do, and how that ended."""

from __future__ import annotations

from hookkit.system.fastjson import Json
from hookkit.system.hints import Sequence

# The kinds of tool. A file's `action` is its tool's kind.
READ, WRITE, EDIT, SEARCH = "read", "write", "edit", "search"
SHELL, LIST, WEB, MCP, SUBAGENT = "shell", "list", "web", "mcp", "subagent"
OTHER = "other"


class FileUse:
    """One file, or for a search or a listing one folder, as the call spells it."""

    def __init__(self, action: str, path: str, new_text: str = "", old_text: str = "") -> None:
        self.action = action
        self.path = path
        self.new_text = new_text
        self.old_text = old_text  # what an edit replaces


class Query:
    """What a search or a listing looks for."""

    shows_lines = False
    ignores_case = False
    globs: Sequence[str] = ()  # of file names. One that starts with `!` excludes.

    def __init__(self, pattern: str) -> None:
        self.pattern = pattern


class ToolUse:
    """An adapter sets the fields that apply to the tool's kind."""

    command = ""
    dialect = "sh"  # or powershell
    in_background = False
    leaves_sandbox = False
    discards_worktree = False  # leaves its worktree and deletes it, whatever it holds
    watches = False  # looks at something that is running
    files: Sequence[FileUse] = ()
    query: Query | None = None
    aim = ""  # what the log may keep: a path, a pattern or an address, never a content
    defect = ""  # why the input cannot be understood

    def __init__(self, name: str = "", kind: str = OTHER, arguments: Json | None = None) -> None:
        self.name = name  # the agent's own
        self.kind = kind
        self.arguments = arguments or {}  # as sent. Only for MCP tools do hooks look inside.


class ToolResult:
    outcome = ""  # ok, failed, interrupted or denied
    duration_ms: float | None = None
    texts: Sequence[str] = ()  # all that the model is about to read of it
    is_replaceable = False  # whether the agent lets a hook change those texts
    made_the_file = False
    text_before: str | None = None  # of the edited file, where the agent tells


class PastUse:
    """A tool's run, read from a transcript."""

    def __init__(self, tool: ToolUse, cwd: str, output: str, *, failed: bool) -> None:
        self.tool = tool
        self.cwd = cwd
        self.output = output
        self.failed = failed
        self.unfinished = False  # still running in the background
        self.task = ""  # its id, if it ran in the background
        self.time = ""  # when it started, in UTC and ISO 8601, where the transcript tells
        self.hearsay = ""  # a subagent's report, when there is no record of what it did
        self.details: Json = {}  # the agent's own record, for its adapter
