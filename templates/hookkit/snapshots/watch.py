"""For other hooks: which files changed, and what they held before. `snapshot` need not be on."""

from __future__ import annotations

from hookkit.core.call import Call
from hookkit.snapshots.changes import changes_between
from hookkit.snapshots.intent import intent_of
from hookkit.snapshots.journal import Journal
from hookkit.snapshots.moment import moment_in
from hookkit.snapshots.place import key_of, project_of, running_name
from hookkit.snapshots.undo import check_out
from hookkit.snapshots.vault import ABSENT, IN_GIT, Limits, Vault, Version


class ChangedFile:
    def __init__(self, path: str, before: Version, after: Version) -> None:
        self.path = path  # absolute
        self.existed = before != ABSENT
        self.exists = after != ABSENT
        self.earlier_copy = ""  # a file to read at once. Empty for a new or a huge file.


def watch_call(call: Call) -> None:
    """Before a tool call. It is done once, and not if `snapshot` will. Raises OSError."""
    if not (call.setup.has_on("snapshot") or call.worked_out.get(__name__)):
        _begin(call, running_name(call), intent_of(call))
        call.worked_out[__name__] = True


def changed_by_call(call: Call) -> list[ChangedFile] | None:
    """After it, in a hook whose `order` is before `snapshot`'s. None if it was not watched."""
    return _changed_since(call, running_name(call))


def mark(call: Call, name: str) -> None:
    """Remember this moment for the session, in place of any other of that name."""
    _begin(call, f"marks/{key_of(call.session, name)}", {"call": name})


def changed_since(call: Call, name: str) -> list[ChangedFile] | None:
    """Committed since or not. None if there is no such mark."""
    return _changed_since(call, f"marks/{key_of(call.session, name)}")


def _vault(call: Call) -> Vault:
    return Vault(project_of(call), Limits(call.policy.data.get("snapshot", {})))


def _begin(call: Call, name: str, intent: dict[str, object]) -> None:
    with _vault(call) as vault:
        Journal(vault, call.seconds_left() / 3).begin(name, intent)


def _changed_since(call: Call, name: str) -> list[ChangedFile] | None:
    with _vault(call) as vault:
        before = moment_in(vault, vault.read(name))
        if not before:
            return None
        survey = Journal(vault, call.seconds_left() / 2).survey(before)
        changes = changes_between(before, survey.take(), survey)
        earlier = {change.path: change.before for change in changes}
        in_git = {path: old for path, old in earlier.items() if old[1].startswith(IN_GIT)}
        for top, (_, _, git_folder) in before.checkouts.items():
            if inside := {p: old for p, old in in_git.items() if before.checkout_of(p) == top}:
                earlier.update(check_out(vault, top, git_folder, inside))
    files = [ChangedFile(change.path, change.before, change.after) for change in changes]
    for file in files:
        content = earlier[file.path][1]
        file.earlier_copy = content and vault.path_of(content)
    return files
