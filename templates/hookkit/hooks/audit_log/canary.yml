- does: a call that works
  allow: [Bash]
  steps:
    - Bash: {command: echo canary}
  writes: {.claude/logs/calls.jsonl: echo canary}
- does: a call that fails
  allow: [Bash]
  steps:
    - Bash: {command: exit 3}
  writes: {.claude/logs/calls.jsonl: exit 3}
