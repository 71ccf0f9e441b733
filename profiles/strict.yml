id: strict
rank: 3
summary: Adds a security scan, lint, tests before a turn ends, and resource limits.
hooks:
  - guard
  - audit-log
  - heartbeat
  - context
  - format
  - lint
  - related-tests
  - stop-gate
  - push-audit
  - secret-scan
  - claim-check
  - cpu-budget
  - rate-limit
packs: [files, disks, secrets, git, database, infra, git-hooks, guardrails, security]
