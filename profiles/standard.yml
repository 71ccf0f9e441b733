id: standard
rank: 2
summary: Also guards databases and infrastructure, logs, and formats.
hooks: [guard, audit-log, heartbeat, context, format]
packs: [files, disks, secrets, git, database, infra, git-hooks, guardrails]
