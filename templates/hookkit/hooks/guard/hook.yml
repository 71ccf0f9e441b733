id: guard
summary: Stops destructive commands and keeps secret files closed.
handlers:
  - event: PreToolUse
    # The last three are Cursor's deletions and MCP tools, and Copilot's SERVER-TOOL.
    matcher: Bash|PowerShell|Monitor|Read|Write|Edit|NotebookEdit|Grep|ExitWorktree|LSP|Artifact|Projects|SendUserFile|ReadMcpResourceTool|mcp__.*|^Delete$|MCP:.*|.+-.+
    timeout: 15
    onFailure: block
  # On these two, runner/settings_watch.py answers in its place.
  - {event: SessionStart, matcher: startup|resume|clear, timeout: 10, onFailure: continue}
  - {event: ConfigChange, timeout: 10, onFailure: continue}
