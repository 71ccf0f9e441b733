id: standard
rank: 2
summary: Also guards databases and infrastructure, logs calls, and formats edits.
hooks: [guard, audit-log, heartbeat, context, format]
packs: [files, disks, secrets, git, database, infra, git-hooks, guardrails]
