"""For other hooks: which files a call changed, and what they held before."""

from __future__ import annotations

from hookkit.core.call import Call
from hookkit.snapshots.changes import changes_between
from hookkit.snapshots.journal import Journal
from hookkit.snapshots.marks import Marks, earlier_copies
from hookkit.snapshots.moment import moment_in
from hookkit.snapshots.place import running_name
from hookkit.snapshots.vault import ABSENT, Version


class ChangedFile:
    def __init__(self, path: str, before: Version, after: Version, earlier_copy: str) -> None:
        self.path = path  # absolute
        self.existed = before != ABSENT
        self.exists = after != ABSENT
        self.earlier_copy = earlier_copy  # a file to read at once. Empty for a new or a huge file.


def changed_by_call(call: Call) -> list[ChangedFile] | None:
    """After a call, in a hook whose `order` is before `snapshot`'s. None if that saved nothing."""
    with Marks(call).vault as vault:
        before = moment_in(vault, vault.read(running_name(call)))
        if not before:
            return None
        survey = Journal(vault, call.seconds_left() / 2).survey(before)
        changes = changes_between(before, survey.take(), survey)
        copies = earlier_copies(vault, before, changes)
    return [ChangedFile(c.path, c.before, c.after, copies[c.path][1]) for c in changes]
