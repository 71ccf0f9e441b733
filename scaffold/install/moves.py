"""Finding, by content alone, where a local edit belongs after the template has moved its code."""

import itertools
import posixpath
from collections import Counter, defaultdict
from difflib import SequenceMatcher

from scaffold.install.imports import repoint_imports, undefined_names
from scaffold.install.three_way import has_conflict_markers, three_way
from scaffold.template.revision import Files
from scaffold.template.runtime import import_name, is_module

_LEAST_SHARED = 0.4  # of a file's text, for another file to count as its new place
# Lines above and below an edit, the fewest first.
_CONTEXTS = sorted(itertools.product(range(7), repeat=2), key=sum)


class Moves:
    def __init__(self, old: Files, new: Files) -> None:
        """Both are pristine renders, with hookkit.txt split."""
        self._old, self._new = old, dict(new)
        self._lines = {name: set(data.splitlines()) for name, data in new.items()}
        self._adopted: dict[str, str] = {}

    def successor(self, name: str) -> str | None:
        """The new file that has most of an old one's text."""
        if name in self._new:
            return name
        lines = set(self._old.get(name, b"").splitlines())
        shared = {other: sum(map(len, lines & kept)) for other, kept in self._lines.items()}
        best = max(shared, key=shared.__getitem__)
        return best if shared[best] > _LEAST_SHARED * sum(map(len, lines)) else None

    def adopt(self, name: str, data: bytes) -> str | None:
        """The place for a module that the team added: where most of its neighbours went."""
        folder, file = posixpath.split(name)
        moved = (self.successor(old) for old in self._old if posixpath.dirname(old) == folder)
        folders = Counter(posixpath.dirname(new) for new in moved if new and is_module(new))
        if not folders or (place := f"{folders.most_common(1)[0][0]}/{file}") in self._new:
            return None
        self._new[place], self._adopted[name] = data, place
        return place

    def carry(self, name: str, local: bytes) -> Files | None:
        """The new files that the edit changes, with it made. None when it does not apply."""
        if name in self._adopted:
            return self._working({self._adopted[name]: local}, pristine={})
        if name not in self._old:
            return None
        if successor := self.successor(name):
            merged = three_way(local, self._old[name], self._new[successor])
            if not has_conflict_markers(merged):
                return self._working({successor: merged}, self._new)
        edited = self._by_context(self._old[name], local)
        # Within one file, git's word on a conflict stands.
        return self._working(edited, self._new) if edited and set(edited) != {name} else None

    def _by_context(self, old: bytes, local: bytes) -> Files | None:
        before, after = old.splitlines(keepends=True), local.splitlines(keepends=True)
        hunks = defaultdict(list)
        for kind, start, end, first, last in SequenceMatcher(None, before, after).get_opcodes():
            if kind != "equal":
                if not (place := self._locate(before, start, end)):
                    return None
                size = sum(map(len, before[start:end]))
                hunks[place[0]].append((place[1], size, b"".join(after[first:last])))
        edited = {name: bytearray(self._new[name]) for name in hunks}
        for name, changes in hunks.items():
            for offset, size, text in sorted(changes, reverse=True):
                edited[name][offset : offset + size] = text
        return {name: bytes(data) for name, data in edited.items()}

    def _locate(self, lines: list[bytes], start: int, end: int) -> tuple[str, int] | None:
        """The file and offset of these lines, known by a passage that each render has once."""
        for above, below in _CONTEXTS:
            lead = b"".join(lines[max(start - above, 0) : start])
            passage = b"\n" + lead + b"".join(lines[start : end + below])
            found = _holders(self._new, passage)
            if len(found) == 1 == len(_holders(self._old, passage)):
                return found[0], (b"\n" + self._new[found[0]]).index(passage) + len(lead)
        return None

    def _working(self, edited: Files, pristine: Files) -> Files | None:
        """With imports of moved code mended. None when an edit uses a name that is gone."""
        former = {import_name(name): name for name in [*self._old, *self._adopted]}

        def homes(module: str) -> list[str] | None:
            """Where a name of this module may be now, the likeliest first."""
            if (name := former.get(module)) is None:
                return None
            likeliest = self._adopted.get(name) or self.successor(name)
            return [*filter(None, [likeliest]), *filter(is_module, self._new)]

        try:
            for name in (name for name in edited if name.endswith(".py")):
                base = pristine.get(name, b"")
                edited[name] = repoint_imports(edited[name], base, homes, self._new | edited)
                if undefined_names(edited[name]) - undefined_names(base):
                    return None
        except (SyntaxError, ImportError, ValueError):
            return None
        return edited


def _holders(files: Files, passage: bytes) -> list[str]:
    """A file's name for each time that it has the passage, up to two."""
    return [name for name, data in files.items() for _ in (b"\n" + data).split(passage, 2)[1:]]
