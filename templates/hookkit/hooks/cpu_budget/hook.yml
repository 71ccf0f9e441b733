id: cpu-budget
summary: Refuses a background launch while Claude's jobs already keep half the cores busy.
platforms: [linux, darwin]
handlers:
  - {event: PreToolUse, matcher: Bash|PowerShell|Monitor, timeout: 10, onFailure: continue}
