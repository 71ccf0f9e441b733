"""Which render a managed file was edited from, when git may have brought it from another."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

from scaffold.install.baseline import Baseline
from scaffold.template.revision import Files
from scaffold.template.runtime import split_runtime


@dataclass
class Origins:
    current: Baseline
    # Those of a merge's two sides, then of earlier revisions. Each costs a render.
    others: Callable[[], list[Baseline]] = list
    # Whether a file that the current render has may still be from one of the others.
    is_suspect: Callable[[str], bool] = lambda _: False
    _renders: dict[int, Files] = field(default_factory=dict)

    @cached_property
    def _all(self) -> list[Baseline]:
        return [self.current, *self.others()]

    def nearest(self, name: str, data: bytes) -> tuple[Baseline, str, bool]:
        """The render, its name for the file, and whether the file is just as rendered."""
        lines = set(data.splitlines())
        best, least = (self.current, name, False), float("inf")
        for origin in self._all:
            if id(origin) not in self._renders:
                self._renders[id(origin)] = split_runtime(origin.contents() or {})
            for other, text in self._renders[id(origin)].items():
                if other == name and text == data:
                    return origin, name, True
                distance = len(lines.symmetric_difference(text.splitlines())) + (other != name) / 2
                if distance < least and (other == name or distance < len(lines) / 4):
                    best, least = (origin, other, False), distance
        return best
