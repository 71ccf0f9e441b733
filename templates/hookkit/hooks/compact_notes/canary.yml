- does: a subagent's result
  allow: [Agent]
  steps:
    - Agent: {description: Canary, prompt: Say done., run_in_background: false}
  writes: {".claude/logs/state/sessions/*/*.json": "general-purpose: done"}
