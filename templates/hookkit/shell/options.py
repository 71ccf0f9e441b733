"""The one reader of a program's options: clusters, long forms and `--`."""

from __future__ import annotations

from hookkit.shell.command import Word


class Options:
    """`valued` lists the options that take a value, as in "-o --output".

    With `options_first`, the first operand ends the options, as it does for a wrapper.
    """

    def __init__(self, args: list[Word], valued: str = "", *, options_first: bool = False) -> None:
        self.given: list[tuple[str, Word | None]] = []
        self.operands: list[Word] = []
        self.dashes_at: int | None = None  # how many operands came before `--`
        takes_value = valued.split()
        remaining = iter(args)
        for word in remaining:
            if word == "--":
                self.dashes_at = len(self.operands)
                self.operands += remaining
            elif word[:1] != "-" or word == "-":
                self.operands.append(word)
                if options_first:
                    self.operands += remaining
            else:
                self.given += _split(word, takes_value)
                name, value = self.given[-1]
                if value is None and name in takes_value:
                    self.given[-1] = (name, next(remaining, None))

    def has(self, *names: str) -> bool:
        return any(name in names for name, _ in self.given)

    def has_start_of(self, name: str, shortest: str) -> bool:
        """For programs that accept any unambiguous start of a long option."""
        return any(name.startswith(given) and given.startswith(shortest) for given, _ in self.given)

    def values(self, *names: str) -> list[Word]:
        return [value for name, value in self.given if name in names and value is not None]

    def value(self, *names: str) -> Word | None:
        return next(reversed(self.values(*names)), None)


def _split(word: Word, takes_value: list[str]) -> list[tuple[str, Word | None]]:
    name, equals, value = word.partition("=")
    if word[1] == "-" or (len(name) > 2 and name in takes_value):
        return [(name, word.reworded(value) if equals else None)]
    cluster: list[tuple[str, Word | None]] = []
    for position, letter in enumerate(word[1:64], 2):
        if f"-{letter}" in takes_value and word[position:]:
            return [*cluster, (f"-{letter}", word.reworded(word[position:]))]
        cluster.append((f"-{letter}", None))
    return cluster
