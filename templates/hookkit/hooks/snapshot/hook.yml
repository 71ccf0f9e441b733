id: snapshot
summary: Saves uncommitted work before each call, says when it is lost, and lets `undo` bring it back.
order: 5
handlers:
  - {event: PreToolUse, matcher: &tools Bash|PowerShell|Monitor|Write|Edit|NotebookEdit|mcp__.*, timeout: 20, onFailure: continue}
  - {event: PostToolUse, matcher: *tools, timeout: 20, onFailure: continue}
  - {event: PostToolUseFailure, matcher: *tools, timeout: 20, onFailure: continue}
