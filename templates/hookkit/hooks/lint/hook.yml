id: lint
summary: Lints each edited file, and shows Claude the findings that this session introduced.
handlers:
  - {event: PostToolUse, matcher: Edit|Write, timeout: 60, onFailure: continue}
