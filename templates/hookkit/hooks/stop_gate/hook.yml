id: stop-gate
summary: Holds the turn when its changes leave tests, type checks or lint failing.
order: -1
handlers:
  - {event: UserPromptSubmit, timeout: 20, onFailure: continue}
  - {event: SubagentStart, timeout: 20, onFailure: continue}
  - {event: Stop, timeout: 600, onFailure: continue, statusMessage: Checking the changed packages}
  - {event: SubagentStop, timeout: 600, onFailure: continue, statusMessage: Checking the changed packages}
