id: secret-mask
summary: Hides secrets in what a tool prints, and keeps the markers from being written back.
order: -9
handlers:
  - event: PostToolUse
    matcher: &results Bash|PowerShell|Read|Grep|WebFetch|WebSearch|TaskOutput|ReadMcpResourceTool|mcp__.*
    timeout: 15
    onFailure: continue
  - {event: PostToolUseFailure, matcher: *results, timeout: 15, onFailure: continue}
  - {event: UserPromptSubmit, timeout: 10, onFailure: continue} # how a monitor reports
  - event: PreToolUse
    matcher: Bash|PowerShell|Monitor|Write|Edit|NotebookEdit|mcp__.*
    timeout: 10
    onFailure: continue
