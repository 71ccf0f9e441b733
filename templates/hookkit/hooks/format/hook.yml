id: format
summary: Formats each edited file with the project's own formatter, if it was formatted before.
handlers:
  - {event: PostToolUse, matcher: Edit|Write, timeout: 30, onFailure: continue}
