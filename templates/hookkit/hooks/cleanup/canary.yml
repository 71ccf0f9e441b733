- does: a leftover `sleep` of the scripted session
  files: {job.sh: "sleep 10 >/dev/null 2>&1 &\n"}
  allow: [Bash]
  steps:
    - Bash: {command: sh job.sh}
  writes: {.claude/logs/cleanup.jsonl: sleep}
