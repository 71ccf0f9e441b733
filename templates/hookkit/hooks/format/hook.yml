id: format
summary: Formats each edited file with the project's own formatter, if it was formatted before.
order: -1
handlers:
  - {event: PostToolUse, matcher: Bash|PowerShell|Edit|Write, timeout: 30, onFailure: continue}
  - {event: PostToolUseFailure, matcher: Bash|PowerShell, timeout: 30, onFailure: continue}
