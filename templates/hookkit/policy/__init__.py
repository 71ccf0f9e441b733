"""The team's policy: .claude/hooks.toml, or the lock file compiled from it."""

POLICY_FILE = ".claude/hooks.toml"
LOCK_FILE = ".claude/hooks.lock.json"
MAX_POLICY_BYTES = 1024 * 1024
