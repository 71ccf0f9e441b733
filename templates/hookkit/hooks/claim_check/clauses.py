"""Splits a sentence into clauses, and keeps those that it asserts of the present."""

from __future__ import annotations

from hookkit.hooks.claim_check import vocabulary as known
from hookkit.system.hints import Iterator


def asserted_clauses(words: list[str]) -> Iterator[list[str]]:
    """Each is cut short at its first doubt, which lasts until a fresh start such as "but"."""
    if any(pair in (("but", "fail"), ("but", "fails")) for pair in zip(words, words[1:])):
        return  # "it passes here but fails there" describes a fault
    doubted = False
    for joiner, clause in _share_verbs(_split(words)):
        doubted = (doubted and joiner not in known.FRESH_STARTS) or _is_no_statement(clause)
        if doubted:
            continue
        end = next((at for at in range(len(clause)) if _casts_doubt(clause, at)), len(clause))
        doubted = end < len(clause)
        if doubted and clause[end] in known.CONDITIONS and clause[end:][:2] != ["when", "i"]:
            continue  # "the tests pass if ..." asserts nothing
        end = next((at for at in range(end) if clause[at] in known.BACKDROPS), end)
        if known.PAST_OR_HEDGED.isdisjoint(clause[:end]):
            yield clause[:end]


def _is_no_statement(clause: list[str]) -> bool:
    if clause[0] == "after":  # "after the build succeeds" tells of a routine
        return clause[-1] in known.PASSES and not clause[-1].endswith("ed")
    if clause[0] in known.IMPERATIVES:
        return known.NOT_AFTER_IMPERATIVES.isdisjoint(clause[1:2])
    return clause[:2] in (["is", "it"], ["per", "the"], ["per", "your"])


def _casts_doubt(clause: list[str], at: int) -> bool:
    word, following = clause[at], clause[at + 1 : at + 6]
    if word in known.NEGATIONS:  # "I have not confirmed that A and B" reaches past the "and"
        return not known.KNOWING.isdisjoint(following)
    if word == "to":
        return not known.AIMS.isdisjoint(following[:1])
    if word in known.RELAYS:
        return following[:1] in (["that"], ["the"])
    return word in known.CONDITIONS or word in known.DOUBTS


def _share_verbs(parts: Iterator[tuple[str, list[str]]]) -> Iterator[tuple[str, list[str]]]:
    """Reads "tests and lint pass" as "tests pass and lint pass"."""
    subjects: list[list[str]] = []
    for joiner, clause in parts:
        if known.BARE_SUBJECTS.issuperset(clause):
            subjects.append(clause)
            continue
        verb = next((at for at, word in enumerate(clause[:4]) if word in known.VERBS), None)
        if verb is not None and joiner in ("and", ","):
            yield from ((joiner, subject + clause[verb:]) for subject in subjects)
        subjects = []
        yield joiner, clause


def _split(words: list[str]) -> Iterator[tuple[str, list[str]]]:
    """An aside in brackets comes after the clause that it interrupts."""
    main: list[str] = []
    asides: list[str] = []
    depth = 0
    for word in words:
        depth += word == "("
        (asides if depth else main).append("," if word in "()" and depth else word)
        depth -= word == ")" and depth > 0
    joiner, clause = "", []
    for word in [*main, *asides, ","]:
        if word not in known.JOINERS:
            clause.append(word)
            continue
        if clause:
            yield joiner, clause
        joiner, clause = word, []
