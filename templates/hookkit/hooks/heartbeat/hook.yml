id: heartbeat
summary: Records when each session last finished a turn, in a file that a monitor can read.
handlers:
  - {event: Stop, timeout: 5, onFailure: continue}
