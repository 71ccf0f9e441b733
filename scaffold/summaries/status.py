"""The table of `status`, and under it what to do."""

from collections.abc import Iterator

from scaffold.install.status import Status
from scaffold.summaries.changes import short_path
from scaffold.terminal import print_table, say, some


def print_statuses(statuses: list[Status]) -> None:
    if any(status.profile for status in statuses):
        headings = ("Repo", "Version", "Profile", "Stacks", "Files", "Settings", "Policy", "State")
        print_table(headings, map(_row, statuses))
    for status in statuses:
        if notes := list(_notes(status)):
            say(f"\n{short_path(status.path)}", "bold")
            say("\n".join(f"  {note}" for note in notes))


def _row(status: Status) -> list[str]:
    files = _tally(
        edited=status.edited_files,
        conflicted=status.conflicted_files,
        missing=status.missing_files,
        outdated=status.outdated_files,
    )
    settings = _tally(
        tampered=status.tampered_handlers,
        missing=status.missing_handlers + status.missing_deny_rules,
        stale=status.stale_packages + status.moved_packages + status.stale_deny_rules,
    )
    policy = "stale" if status.stale_policy else "ok" if status.profile else "?"
    fine = "?" if status.errors else "ok"
    return [
        short_path(status.path),
        status.version or "?",
        status.profile or "?",
        ", ".join(status.stacks) or "-",
        files or fine,
        settings or fine,
        f"{policy} {status.policy_revision}".strip(),
        "needs action" if status.needs_action else "ok",
    ]


def _tally(**kinds: list[str]) -> str:
    return ", ".join(f"{len(names)} {kind}" for kind, names in kinds.items() if names)


def _notes(status: Status) -> Iterator[str]:
    yield from status.errors
    if status.agents:
        yield f"Other agents: {some(status.agents)}"
    if status.edited_files:
        yield f"Edited here, which updates keep: {some(status.edited_files)}"
    if status.absent_packages:
        yield f"Packages that are not here: {some(status.absent_packages)}"
        yield "If they are gone, run: claude-hooks update --packages"
    if status.conflicted_files:
        yield f"Resolve the conflict markers in: {some(status.conflicted_files)}"
        yield "For those from a git merge, run: claude-hooks update"
    for kind, names in status.repairable.items():
        yield f"{kind.capitalize()}: {some(names)}"
    if status.repairable:
        yield "To put that right, run: claude-hooks update"
    if status.tampered_handlers:
        yield "To change a timeout for good, add: --timeout HOOK=SECONDS"
    yield from status.policy_problems
