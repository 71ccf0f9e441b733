"""Named moments of a session, and what has changed since one. `snapshot` need not be on."""

from __future__ import annotations

import os

from hookkit.core.call import Call
from hookkit.git.runner import Git, GitError
from hookkit.snapshots.changes import Change, changes_between
from hookkit.snapshots.git_view import history_of
from hookkit.snapshots.journal import Journal
from hookkit.snapshots.moment import IGNORED, Moment, is_in, moment_in
from hookkit.snapshots.place import key_of, project_of, real
from hookkit.snapshots.survey import Survey
from hookkit.snapshots.vault import IN_GIT, Limits, Vault, Version
from hookkit.system.hints import Sequence

TURN_START = "turn"  # the gate's mark. A subagent's id follows it.
GIT_SECONDS = 30
_STATUS_FAILED = "`git status` failed"


class Marks:
    """They count for the checkout that the agent works in. Raises OSError and GitError."""

    def __init__(self, call: Call) -> None:
        self._call = call
        self.root = real(call.project)
        self.vault = Vault(project_of(call), Limits(call.policy.data.get("snapshot", {})))

    def set(self, name: str) -> Moment:
        """Remember the present, in place of any other moment of that name."""
        with self.vault as vault:
            journal = Journal(vault, min(self._call.seconds_left() / 2, GIT_SECONDS))
            journal.begin(self._note(name), {"call": name})
            moment = moment_in(vault, vault.read(self._note(name)))
        if not moment or any(is_in(self.root, place) for place in moment.passed_over):
            self.drop(name)
            raise GitError("listing the project's files took too long")
        return moment

    def get(self, name: str) -> Moment | None:
        with self.vault as vault:
            return moment_in(vault, vault.read(self._note(name)))

    def rename(self, name: str, new_name: str) -> None:
        with self.vault as vault:
            if note := vault.read(self._note(name)):
                vault.write(self._note(new_name), note)
                vault.remove(self._note(name))

    def drop(self, *names: str) -> None:
        with self.vault as vault:
            for name in names:
                vault.remove(self._note(name))

    def commit_in(self, moment: Moment) -> str:
        return moment.checkouts.get(moment.checkout_of(self.root), ("",))[0]

    def as_committed(self, now: Moment, commit: str = "") -> Moment:
        """For want of a mark: the project as a commit has it. Its time is unknown, so 0."""
        if not (top := now.checkout_of(self.root)):
            if os.path.lexists(f"{self.root}/.git"):
                raise GitError(_STATUS_FAILED)
            return now
        checkouts = {
            **now.checkouts,
            top: (commit or now.checkouts[top][0], *now.checkouts[top][1:]),
        }
        ignored = {path: entry for path, entry in now.files.items() if entry[1] == IGNORED}
        return Moment({**vars(now), "checkouts": checkouts, "files": ignored, "time": 0})

    def changes(self, then: Moment, now: Moment) -> list[Change]:
        """Committed since or not, and on whichever branch. `now` must be the present."""
        if then.checkout_of(self.root) not in ("", *now.checkouts):
            raise GitError(_STATUS_FAILED)
        started = dict(then.checkouts)
        if self.root in now.checkouts and self.root not in started:  # a worktree made since
            started[self.root] = self.commit_in(then), *now.checkouts[self.root][1:]
        then = Moment({**vars(then), "checkouts": started})
        before, after = _on_one_branch(then), _on_one_branch(now)
        git = Git(self.root, GIT_SECONDS)
        for top, (commit, _, folder) in started.items():
            if commit and top in now.checkouts and commit != now.checkouts[top][0]:
                # Raises where `changes_between` would pass over the commits.
                history_of(git, folder).run("diff-tree", commit, now.checkouts[top][0])
        with self.vault as vault:
            changes = changes_between(before, after, Survey(vault, now, GIT_SECONDS))
        return [change for change in changes if is_in(change.path, self.root)]

    def _note(self, name: str) -> str:
        return f"marks/{key_of(self._call.session, name)}"


def earlier_copies(vault: Vault, moment: Moment, changes: Sequence[Change]) -> dict[str, Version]:
    """By path, the mode and a file to read at once. That is "" for a new or a huge file."""
    earlier = {change.path: change.before for change in changes}
    in_git = {path: old for path, old in earlier.items() if old[1].startswith(IN_GIT)}
    earlier.update({path: (mode, "") for path, (mode, _) in in_git.items()})
    for top, (_, _, git_folder) in moment.checkouts.items():
        if inside := {path: old for path, old in in_git.items() if moment.checkout_of(path) == top}:
            from hookkit.snapshots.undo import check_out

            earlier.update(check_out(vault, top, git_folder, inside))
    return {path: (mode, name and vault.path_of(name)) for path, (mode, name) in earlier.items()}


def _on_one_branch(moment: Moment) -> Moment:
    """To `undo`, commits that come with another branch are no change. To a test they are."""
    checkouts = {top: (commit, "", folder) for top, (commit, _, folder) in moment.checkouts.items()}
    return Moment({**vars(moment), "checkouts": checkouts})
