- does: a background job over a cap of 0
  steps:
    - Bash: {command: CLAUDE_MAX_BG_WORKERS=0 true, run_in_background: true}
  blocks: "cpu-budget:"
