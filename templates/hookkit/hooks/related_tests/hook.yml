id: related-tests
summary: Runs the tests related to an edit in the background, and tells Claude when they fail.
handlers:
  - {event: PostToolUse, matcher: Edit|Write, timeout: 300, onFailure: continue, async: true}
