"""Remembers, for the main agent and each subagent, the project as its work found it."""

from __future__ import annotations

from hookkit.core.call import Call
from hookkit.hooks.stop_gate.snapshot import History
from hookkit.system.fastjson import Json
from hookkit.toolchain.edit import digest
from hookkit.toolchain.project import Project

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookkit.hooks.stop_gate.snapshot import Snapshot

FORMAT_VERSION = 1


class TurnRecord:
    """`start` is the project when this turn began, and `checked` when the gate last let go.

    They differ after an interrupted turn, whose changes wait for a turn that changes something.
    """

    def __init__(self, call: Call, project: Project) -> None:
        self._root = project.tree.root
        self._agent = call.subagent.id if call.subagent else ""
        self._store = call.store(f"turn-{digest(self._agent)}")
        self._start: Snapshot = {}  # these three are what `compare` found
        self._now: Snapshot = {}
        self._changed: set[str] = set()
        self.history = History(project, self._store.path.removesuffix(".json"))

    @property
    def was_held(self) -> bool:
        return bool(self._store.read().get("holds"))

    def begin(self) -> None:
        with self._store as stored:
            place = stored.setdefault("projects", {}).setdefault(self._root, {})
            now = self.history.take(place.get("start"))
            if place.get("is_open"):
                place.setdefault("checked", place["start"])
            place.update(start=now, is_open=True)
            stored.update(v=FORMAT_VERSION, holds=0)

    def compare(self) -> tuple[Snapshot, Snapshot] | None:
        """The snapshots whose difference needs checking. None if this turn changed nothing."""
        places: dict[str, Json] = self._store.read().get("projects", {})
        place = places.get(self._root, {})
        self._now = now = self.history.take(place.get("start"))
        # In a worktree entered since, or in a turn that began without this hook, git must do.
        other = next((each["start"] for each in places.values()), now)
        start = place.get("start") or {**other, "files": {} if now["head"] else now["files"]}
        self._start, self._changed = start, set(self.history.changes(start, now))
        return (place.get("checked", start), now) if self._changed else None

    def absorb_leftovers(self) -> None:
        """A lock file or a report that the checks wrote is not the agent's change."""
        files, absolute = self._now["files"], self.history.project.tree.absolute
        leftovers = {
            name: entry
            for name, entry in self.history.take(self._now)["files"].items()
            if entry != files.get(name) and not self.history.is_source(absolute(name))
        }
        files.update(leftovers)
        if unchanged := {name: leftovers[name] for name in leftovers.keys() - self._changed}:
            with self._store as stored:
                place = stored.setdefault("projects", {}).setdefault(self._root, {})
                place.setdefault("start", self._start)["files"].update(unchanged)

    def take_hold(self, limit: float) -> bool:
        """Counts a hold. False past the limit, and where no count can be kept."""
        with self._store as stored:
            stored.update(v=FORMAT_VERSION, holds=(holds := stored.get("holds", 0) + 1))
        return bool(self._store.saved and holds <= limit)

    def end(self, *, was_checked: bool) -> None:
        with self._store as stored:
            places = stored.setdefault("projects", {})
            place = places.setdefault(self._root, {})
            place.update(start=self._now, is_open=False)
            if was_checked:
                place.pop("checked", None)
            if self._agent:  # a subagent has no next turn
                places.clear()
            stored.update(v=FORMAT_VERSION, holds=0)
            kept = [p[key] for p in places.values() for key in ("start", "checked") if key in p]
            self.history.forget_all_but(kept)
