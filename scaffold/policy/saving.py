"""Checks a policy, then brings its lock file and the deny rules in line with it."""

import json
from typing import Any

from hookkit.policy import LOCK_FILE, POLICY_FILE
from hookkit.policy.compiler import PolicyError
from hookkit.policy.loading import make_lock, normalised, sets_nothing
from hookkit.system.state import read_json
from scaffold.errors import UserError
from scaffold.files import write_atomically
from scaffold.install.deny_rules import refresh_deny_rules
from scaffold.policy.compiling import compile_source
from scaffold.policy.examples import failed_examples
from scaffold.repo import SETTINGS, Repo
from scaffold.settings.file import read_settings


def saved_source(repo: Repo) -> bytes:
    path = repo.root / POLICY_FILE
    return path.read_bytes() if path.exists() else b""


def checked_policy(repo: Repo, source: bytes) -> dict[str, Any]:
    policy = compile_source(source)
    if problems := list(failed_examples(repo.root, policy)):
        raise UserError(str(PolicyError.listing(problems, normalised(source).decode())))
    return policy


def save_policy(repo: Repo, source: bytes) -> list[str]:
    """Returns the files that changed. Nothing is written when the policy is wrong."""
    lock = make_lock(normalised(source), checked_policy(repo, source))
    read_settings(repo.root / SETTINGS)  # so that broken settings stop it before any write
    changed = []
    if source != saved_source(repo):
        write_atomically(repo.root / POLICY_FILE, source)
        changed.append(POLICY_FILE)
    lock_path = repo.root / LOCK_FILE
    text = json.dumps(lock, indent=2, default=str) + "\n"
    is_needed = lock_path.exists() or not sets_nothing(normalised(source))
    if is_needed and read_json(str(lock_path)) != json.loads(text):
        write_atomically(lock_path, text.encode())
        changed.append(LOCK_FILE)
    return changed + refresh_deny_rules(repo)
