id: guard
summary: Stops destructive commands and keeps secret files closed.
handlers:
  - event: PreToolUse
    matcher: Bash|PowerShell|Monitor|Read|Write|Edit|NotebookEdit|Grep
    timeout: 15
    onFailure: block
