"""The policy, in layers: shared ones pinned in the lock, the team's file, then a person's own."""

POLICY_FILE = ".claude/hooks.toml"
LOCK_FILE = ".claude/hooks.lock.json"
LOCAL_FILE = ".claude/hooks.local.toml"
MAX_POLICY_BYTES = 1024 * 1024
