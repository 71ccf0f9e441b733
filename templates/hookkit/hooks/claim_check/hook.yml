id: claim-check
summary: Holds the turn once when Claude says that tests pass or something runs, unchecked.
handlers:
  - {event: Stop, timeout: 10, onFailure: continue}
