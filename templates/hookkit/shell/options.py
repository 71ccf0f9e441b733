"""The one reader of a program's options: clusters, long forms and `--`."""

from __future__ import annotations

from hookkit.shell.option_table import valued_options
from hookkit.shell.words import Word


class Options:
    """`valued` lists the options that take a value, as an entry of `option_table` does.

    With `options_first`, the first operand ends the options, as it does for a wrapper.
    """

    def __init__(self, args: list[Word], valued: str = "", *, options_first: bool = False) -> None:
        self.given: list[tuple[str, Word | None]] = []
        self.operands: list[Word] = []
        self.dashes_at: int | None = None  # how many operands came before `--`
        self._valued = valued
        takes_value = valued.replace(">", "").split()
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

    def count(self, *names: str) -> int:
        return len([name for name, _ in self.given if name in names])

    def has_start_of(self, name: str, shortest: str) -> bool:
        """For programs that accept any unambiguous start of a long option."""
        return any(name.startswith(given) and given.startswith(shortest) for given, _ in self.given)

    def values(self, *names: str) -> list[Word]:
        return [value for name, value in self.given if name in names and value is not None]

    def value(self, *names: str) -> Word | None:
        return next(reversed(self.values(*names)), None)

    def outputs(self) -> list[Word]:
        """The files that its options tell it to write."""
        return self.values(*[name[1:] for name in self._valued.split() if name[0] == ">"])


def options_of(name: str, args: list[Word], *, options_first: bool = False) -> Options:
    """For a subcommand, a wrapper or changed arguments. Otherwise use `Command.options`."""
    return Options(args, valued_options(name), options_first=options_first)


def _split(word: Word, takes_value: list[str]) -> list[tuple[str, Word | None]]:
    name, equals, value = word.partition("=")
    if word[1] == "-" or (len(name) > 2 and name in takes_value):
        return [(name, word.reworded(value) if equals else None)]
    cluster: list[tuple[str, Word | None]] = []
    for position, letter in enumerate(word[1:64], 2):
        if word[position:] and (f"-{letter}" in takes_value or f"-{letter}?" in takes_value):
            return [*cluster, (f"-{letter}", word.reworded(word[position:]))]
        cluster.append((f"-{letter}", None))
    return cluster
