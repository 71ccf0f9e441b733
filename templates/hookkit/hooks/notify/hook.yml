id: notify
summary: Shows a desktop alert, naming the project, when Claude waits for you.
handlers:
  - {event: Notification, timeout: 10, onFailure: continue}
