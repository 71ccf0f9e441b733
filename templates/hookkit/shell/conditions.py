"""Decides a script's tests from its arguments, so that only the branches that run are judged."""

from __future__ import annotations

import os

from hookkit.shell.command import Command, Outcome, State
from hookkit.shell.words import UNKNOWN, Word
from hookkit.system.wildcards import fits

_ORDERS = {"-eq": (0,), "-ne": (-1, 1), "-lt": (-1,), "-le": (-1, 0), "-gt": (1,), "-ge": (0, 1)}
_EQUALITIES = ("=", "==", "!=")


def is_certain(word: Word) -> bool:
    return word.known and not word.sources


def may_match(subject: Word, patterns: list[Word]) -> tuple[bool, bool]:
    """Whether a branch of `case` may be taken, and whether it may be passed over."""
    if "*" in patterns:
        return True, False
    if not all(map(is_certain, (subject, *patterns))):
        return True, True
    matches = any(fits(subject, pattern) for pattern in patterns)
    return matches, not matches


def doubted(states: list[State]) -> list[State]:
    return [state.but(doubtful=True) for state in states]


def is_unset(word: Word) -> bool:
    return word == UNKNOWN and not word.sources


def decided(command: Command, outcome: Outcome) -> Outcome:
    """Narrows the outcome of `test` to what its words allow."""
    args = [arg for arg in command.args if arg != "]"]
    holds = _truth(args, command)
    if holds is not None:
        return (outcome[0], []) if holds else ([], outcome[1])
    names = [_name_at(piece) for piece in command.text.split("$")[1:]]
    if any(name in os.environ for name in names):
        return outcome
    # A variable that nothing sets is most likely empty.
    emptied = [Word(arg.replace(UNKNOWN, "")) if not arg.sources else arg for arg in args]
    likely = _truth(emptied, command)
    if likely is None:
        return outcome
    return (outcome[0], doubted(outcome[1])) if likely else (doubted(outcome[0]), outcome[1])


def _name_at(text: str) -> str:
    name = text.lstrip("{")
    return name[: next((at for at, c in enumerate(name) if not (c.isalnum() or c == "_")), None)]


def _truth(args: list[Word], command: Command) -> bool | None:
    for joiners, decisive in ((("|", "-o"), True), (("&", "-a"), False)):
        if cuts := [at for at, arg in enumerate(args) if arg in joiners and at]:
            pieces = [args[a + 1 : b] for a, b in zip([-1, *cuts], [*cuts, len(args)])]
            answers = [_truth(piece, command) for piece in pieces if piece]
            if "(" in args:
                return None
            return decisive if decisive in answers else None if None in answers else not decisive
    if args[:1] == ["!"]:
        inner = _truth(args[1:], command)
        return None if inner is None else not inner
    if not all(map(is_certain, args)):
        return None
    if len(args) == 3 and args[1] in _EQUALITIES:
        is_same = fits(args[0], args[2]) if args[2].glob else args[0] == args[2]
        return is_same != (args[1] == "!=")
    if len(args) == 3 and args[1] in _ORDERS:
        # Other numbers may be counters, and arithmetic is not followed.
        if not all(arg in ("0", "1") or "$#" in command.text for arg in args[::2]):
            return None
        if not all(arg.isdecimal() and len(arg) < 10 for arg in args[::2]):
            return None
        left, right = int(args[0]), int(args[2])
        return (left > right) - (left < right) in _ORDERS[args[1]]
    if len(args) == 2 and args[0] in ("-n", "-z"):
        return bool(args[1]) == (args[0] == "-n")
    if len(args) == 2 and args[0] in _EQUALITIES:  # in `[[`, an empty word needs no quotes
        return (args[1] == "") != (args[0] == "!=")
    return bool(args[0]) if len(args) == 1 and args[0][:1] != "-" else None
