id: audit-log
summary: Logs every tool call and hook decision, redacted, under .claude/logs.
order: 9
handlers:
  - {event: PostToolUse, timeout: 5, onFailure: continue}
  - {event: PostToolUseFailure, timeout: 5, onFailure: continue}
  - {event: PermissionDenied, timeout: 5, onFailure: continue}
