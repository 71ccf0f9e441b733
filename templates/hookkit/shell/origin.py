"""Where a command comes from, when it is not in the call itself."""

from __future__ import annotations


class Origin:
    """A place in a script or a task file. `text` is code that starts at `first_line` of it."""

    def __init__(self, file: str, text: str, first_line: int = 1, task: str = "") -> None:
        self.file = file
        self.text = text
        self.first_line = first_line
        self.task = task
        self.offset = 0

    def at(self, offset: int) -> Origin:
        place = Origin(self.file, self.text, self.first_line, self.task)
        place.offset = max(offset, 0)
        return place

    @property
    def line(self) -> int:
        return self.first_line + self.text.count("\n", 0, self.offset)
