id: auto-approve
summary: Answers the permission prompt for calls proven to only read the project, secrets aside.
handlers:
  - {event: PermissionRequest, matcher: Bash|Read|Glob|Grep, timeout: 5, onFailure: continue}
