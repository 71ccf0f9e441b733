id: cleanup
summary: Lists a session's busy leftover jobs after each turn, and ends its jobs when it ends.
platforms: [linux, darwin]
handlers:
  - {event: Stop, timeout: 10, onFailure: continue}
  - {event: SessionEnd, timeout: 10, onFailure: continue}
