"""This checkout among others: its worktrees, its other users, and the copy in the cache."""

import os
import shlex
import sys
from contextlib import suppress
from pathlib import Path

from hookkit.agents.claude.registration import registered_in
from hookkit.loader import MANAGED, Sources, copies_of
from hookkit.system.state import SHARED_PARTS, logs_path
from scaffold.doctor.findings import Findings, Place, finding
from scaffold.doctor.hooks import Hook
from scaffold.doctor.project import Project
from scaffold.git import GitError, git
from scaffold.repo import SETTINGS


def check(project: Project, hooks: list[Hook]) -> Findings:
    is_set_up = (project.root / MANAGED).exists()
    if is_set_up:
        yield from _logs(project)
    elif not any(hook.is_ours and not hook.handler.registration.scope for hook in hooks):
        with suppress(GitError):  # there is no git, or no repo
            yield from _main_checkout(project)
    has_copy = any(not path.endswith(".policy") for path in copies_of(str(project.root)))
    if has_copy and (damage := Sources(str(project.root / MANAGED)).damage()):
        yield finding("last-good-copy", Place(project.root / SETTINGS), f"{damage}.")


def _main_checkout(project: Project) -> Findings:
    listing = os.fsdecode(git("worktree", "list", "--porcelain", cwd=project.root))
    main = Path(listing.partition("\n")[0].removeprefix("worktree "))
    below = os.fsdecode(git("rev-parse", "--show-prefix", cwd=project.root)).rstrip("\n")
    if any(entry.is_managed for entry in registered_in(str(main / below))):
        problem = f"This worktree lacks the hooks that {main} has."
        yield finding("unguarded-worktree", Place(project.root / SETTINGS), problem)


def _logs(project: Project) -> Findings:
    logs = project.root / ".claude/logs"
    if sys.platform == "win32" or not logs.is_dir():
        return
    # Root can write anywhere, so it asks on behalf of the checkout's owner.
    user = os.geteuid() or logs.parent.stat().st_uid
    for path in (logs, *(logs / name for name in SHARED_PARTS)):
        if user and os.path.exists(path) and (owner := path.stat().st_uid) != user:
            if os.geteuid() and logs_path(str(project.root)) == str(logs):
                continue  # it is shared on purpose
            problem = f"{project.name_of(path)} belongs to user {owner}, and not to user {user}."
            fix = f"To have one log again, run: sudo chown -R {user} {shlex.quote(str(logs))}"
            yield finding("foreign-logs", Place(logs), problem, fix=fix)
            return
