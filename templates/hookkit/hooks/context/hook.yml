id: context
summary: Starts each session with the team's notes, the project's commands and what is guarded.
handlers:
  - {event: SessionStart, matcher: startup|resume|clear|compact, timeout: 30, onFailure: continue}
