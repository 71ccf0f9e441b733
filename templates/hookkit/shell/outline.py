"""Tells from its indentation whether a line of Python, JavaScript or the like is sure to run."""

from __future__ import annotations

import re
from bisect import bisect_right
from itertools import accumulate

from hookkit.system.hints import Sequence

_FUNCTION = r"\b(?:def|function|sub)\s+(\w+)|\b(\w+)\s*=\s*(?:async\s*)?(?:\(.*=>|function\b)"
_CHOOSES = r"\W*(?:if|elif|elsif|else|unless|case|when|switch|except|catch|rescue|class)\b"
_USUALLY_HOLDS = r"__name__|__FILE__|require\.main|import\.meta|(?i:exist|is_?dir|is_?file)"
_CALLBACK = r"\w\(\s*['\"`].*(?:=>|function\b)"  # such as a route, a command or a test
_MOST_CALLERS = 5


class Outline:
    def __init__(self, code: str, args: Sequence[str]) -> None:
        self.code = code
        self.lines = code.split("\n")
        self.starts = [0, *accumulate(len(line) + 1 for line in self.lines)]
        self.given = {word for arg in args[1:] for word in re.findall(r"\w+", arg)}
        self.headers: list[int | None] = []  # for each line, the one that opens its block
        self._called: dict[str, bool] = {}
        open_blocks: list[tuple[int, int]] = []
        for number, line in enumerate(self.lines):
            depth = len(line) - len(line.lstrip())
            counts = bool(line.strip()) and line.lstrip()[0] not in "#){"
            while counts and open_blocks and open_blocks[-1][0] >= depth:
                open_blocks.pop()
            self.headers.append(open_blocks[-1][1] if open_blocks else None)
            open_blocks += [(depth, number)] if counts else []

    def line_at(self, offset: int) -> str:
        return self.lines[bisect_right(self.starts, offset) - 1][:500]

    def surely_runs(self, offset: int, callers: int = 0) -> bool:
        number: int | None = bisect_right(self.starts, offset) - 1
        while number is not None:
            line = self.lines[number][:500]
            if function := re.search(_FUNCTION, line):
                return self._is_called(function[1] or function[2], callers)
            is_chosen = re.search(_USUALLY_HOLDS, line) or self.given & set(
                re.findall(r"\w+", line)
            )
            if not is_chosen and (re.match(_CHOOSES, line) or re.search(_CALLBACK, line)):
                return False
            number = self.headers[number]
        return True

    def _is_called(self, name: str, callers: int) -> bool:
        if name not in self._called:
            self._called[name] = False  # while its own callers are looked at
            calls = re.finditer(rf"\b{name}\(", self.code) if callers < _MOST_CALLERS else ()
            is_named = name in self.given
            self._called[name] = is_named or any(
                self.surely_runs(c.start(), callers + 1) for c in calls
            )
        return self._called[name]
