"""Checks a policy and its examples, then brings its lock and the deny rules in line with it."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from hookkit.policy import LOCK_FILE, POLICY_FILE
from hookkit.policy.compiler import PolicyError
from hookkit.policy.loading import make_lock, normalised, sets_nothing
from hookkit.policy.schema import Problem
from hookkit.system.state import read_json
from scaffold.errors import UserError
from scaffold.files import read_if_present, write_atomically
from scaffold.install.deny_rules import refresh_deny_rules
from scaffold.policy.compiling import compile_source
from scaffold.policy.judge import Judge
from scaffold.repo import SETTINGS, Repo
from scaffold.settings.file import read_settings

_FIX = "Correct the rule or the example."


def saved_source(repo: Repo) -> bytes:
    return read_if_present(repo.root / POLICY_FILE) or b""


def save_policy(repo: Repo, source: bytes) -> str:
    """Returns what to tell the user. Nothing is written when the policy is wrong."""
    policy = compile_source(source)
    if problems := list(_failed_examples(repo.root, policy)):
        raise UserError(str(PolicyError.listing(problems, normalised(source).decode())))
    read_settings(repo.root / SETTINGS)  # so that broken settings stop it before any write
    changed = []
    if source != saved_source(repo):
        write_atomically(repo.root / POLICY_FILE, source)
        changed.append(POLICY_FILE)
    lock_path = repo.root / LOCK_FILE
    text = json.dumps(make_lock(normalised(source), policy), indent=2, default=str) + "\n"
    is_needed = lock_path.exists() or not sets_nothing(normalised(source))
    if is_needed and read_json(str(lock_path)) != json.loads(text):
        write_atomically(lock_path, text.encode())
        changed.append(LOCK_FILE)
    changed += refresh_deny_rules(repo)
    return f"Commit {', '.join(changed)}." if changed else "Nothing changed."


def _failed_examples(root: Path, policy: dict[str, Any]) -> Iterator[Problem]:
    whole_guard = Judge(root, policy=policy)
    for position, entry in enumerate(policy.get("own-rules", [])):
        # Alone, so that another rule's stop cannot hide that this one never fires.
        alone = Judge(root, policy={"own-rules": [{**entry, "verdict": "deny"}]}, packs=())
        keys, name = ("own-rules", position), f"team.{entry['id']}"
        for command in entry.get("stops", []):
            if not alone.verdict("Bash", {"command": command}, root):
                yield Problem((*keys, "stops"), f"{name} does not stop `{command}`. {_FIX}")
        for command in entry.get("passes", []):
            if alone.verdict("Bash", {"command": command}, root):
                yield Problem((*keys, "passes"), f"{name} stops `{command}`. {_FIX}")
        instead = entry.get("instead", "")
        if finding := whole_guard.verdict("Bash", {"command": instead}, root):
            message = f"{finding.rule.id} stops the alternative `{instead}`. Offer another."
            yield Problem((*keys, "instead"), message)
