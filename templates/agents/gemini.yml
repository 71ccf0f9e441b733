# Timeouts are in milliseconds. A hook that is off is passed over when it is called.
id: gemini
name: Gemini CLI
file: .gemini/settings.json
comments: true
notice: Gemini CLI runs the hooks only in a trusted folder, and only when it starts in this one.
handlers:
  - event: BeforeTool
    ids: guard,secret-scan,secret-mask,snapshot
    mode: block
    fields: &fields {name: claude-hooks, timeout: 60000}
  - {event: AfterTool, ids: "secret-mask,snapshot,audit-log", mode: continue, fields: *fields}
  - {event: BeforeAgent, ids: "secret-scan,snapshot", mode: continue, fields: *fields}
