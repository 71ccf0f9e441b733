"""Past a limit, one state stands in for others. The places that they differ in are marked."""

from __future__ import annotations

import os

from hookkit.shell.command import State, Variables
from hookkit.shell.words import UNKNOWN, Word


def standing_in(kept: State, dropped: list[State]) -> State:
    """The guard asks when a marked word, or a marked folder, decides what is deleted."""
    changes: Variables = {}
    for other in dropped:
        for name, values in other.variables.items() - kept.variables.items():
            if _names_a_place(values, other):
                changes[name] = _marked(kept.variables.get(name))
    state = kept.with_variables(changes) if changes else kept
    if any(s.arguments != kept.arguments and _names_a_place(s.arguments, s) for s in dropped):
        state = state.but(arguments=_marked(kept.arguments))
    if any(
        s.in_one_of_many or (s.folder != kept.folder and os.path.isdir(s.folder)) for s in dropped
    ):
        state = state.but(in_one_of_many=True)
    return state


def places_in(state: State) -> frozenset[object]:
    """The variables that can make a function's call differ from one with the same arguments."""
    return frozenset(item for item in state.variables.items() if _names_a_place(item[1], state))


def _names_a_place(words: tuple[Word, ...] | None, state: State) -> bool:
    return any(
        word.is_one_of_many or (word and word.known and os.path.lexists(state.path_of(word)))
        for word in words or ()
    )


def _marked(words: tuple[Word, ...] | None) -> tuple[Word, ...]:
    copies = tuple(word.reworded(word) for word in words or [Word(UNKNOWN)])
    for word in copies:
        word.is_one_of_many = True
    return copies
