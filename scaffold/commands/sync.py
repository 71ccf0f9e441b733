from pathlib import Path

from scaffold.commands import POLICY, DirArgument

PANEL = POLICY


def command(folder: DirArgument = Path()) -> None:
    """Check .claude/hooks.toml, run its examples, and compile it to hooks.lock.json."""
    from scaffold.policy.saving import save_policy, saved_source
    from scaffold.repo import require_repo
    from scaffold.terminal import say

    repo = require_repo(folder)
    changed = save_policy(repo, saved_source(repo))
    say(
        "The policy is valid. "
        + (f"Commit {', '.join(changed)}." if changed else "Nothing changed.")
    )
