id: strict
rank: 3
summary: Adds security checks, lint, a test gate and resource limits.
hooks:
  - guard
  - snapshot
  - secret-mask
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
packs: [files, disks, secrets, git, database, infra, git-hooks, guardrails, credentials, branches, processes, originals, security]
