id: lint
summary: Lints each edited file, and shows Claude the findings that this session introduced.
handlers:
  - {event: PostToolUse, matcher: Bash|PowerShell|Edit|Write, timeout: 60, onFailure: continue}
  - {event: PostToolUseFailure, matcher: Bash|PowerShell, timeout: 60, onFailure: continue}
