"""What a search looks for, and which files it leaves out."""

from __future__ import annotations

from hookkit.shell.words import is_known


class Search:
    included: tuple[str, ...] = ()
    excluded: tuple[str, ...] = ()
    skips_hidden = False
    skips_ignored = False
    ignores_case = False
    inverted = False

    def __init__(self, patterns: list[str], syntax: str) -> None:
        self.patterns = patterns
        self.syntax = syntax  # basic, extended or fixed

    def finds_in(self, text: str) -> bool:
        """Whether it would show a line of this text. When in doubt, it would."""
        if self.inverted or not self.patterns or not is_known("".join(self.patterns)):
            return True
        if self.ignores_case:
            text = text.lower()
        return any(self._pattern_is_in(pattern, text) for pattern in self.patterns)

    def _pattern_is_in(self, pattern: str, text: str) -> bool:
        if self.syntax == "fixed" or not set(pattern) & set("\\.*[]^$|+?(){}"):
            return (pattern.lower() if self.ignores_case else pattern) in text
        import re
        import warnings

        if self.syntax == "basic":  # there a backslash turns these on, not off
            pattern = re.sub(r"\\?[|+?(){}]", lambda m: m[0][1:] or "\\" + m[0], pattern)
        pattern = re.sub(r"\[:\w+:\]", r"\\w\\s", pattern).replace("\\<", "").replace("\\>", "")
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                flags = re.MULTILINE | (re.IGNORECASE if self.ignores_case else 0)
                return re.search(pattern, text, flags) is not None
        except (re.error, OverflowError):
            return True
