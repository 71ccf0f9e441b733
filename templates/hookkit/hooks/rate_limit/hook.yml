id: rate-limit
summary: Limits each session to 30 subagent, web and MCP calls a minute.
handlers:
  - event: PreToolUse
    matcher: ^Agent$|WebFetch|WebSearch|mcp__.*
    timeout: 5
    onFailure: continue
