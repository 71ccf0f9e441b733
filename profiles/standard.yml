id: standard
rank: 2
summary: Also guards databases and the cloud, saves work for undo, masks secrets, logs and formats.
hooks: [guard, snapshot, secret-mask, audit-log, heartbeat, context, format]
packs: [files, disks, secrets, git, database, infra, git-hooks, guardrails, credentials, branches, processes, originals]
