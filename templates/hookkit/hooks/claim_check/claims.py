"""Finds what a message claims: that tests or a build pass, that something runs, or a promise."""

from __future__ import annotations

from hookkit.hooks.claim_check import passing
from hookkit.hooks.claim_check import vocabulary as known
from hookkit.hooks.claim_check.clauses import asserted_clauses
from hookkit.hooks.claim_check.ongoing import promises_to_watch, says_it_runs
from hookkit.hooks.claim_check.prose import statements
from hookkit.system.hints import Iterator

MAX_MESSAGE_CHARS = 40_000  # of a longer message, the start and the end are read
WORDS_LOOKED_BACK = 16


class Claim:
    def __init__(self, sentence: str) -> None:
        self.sentence = sentence.replace("\xa0", " ")
        self.admits_failures = False  # as in "40 tests pass and 2 fail"


def find_claims(message: str) -> dict[str, Claim]:
    """The first claim of each kind: tests, build, checks (either), running and watching."""
    if len(message) > MAX_MESSAGE_CHARS:
        message = f"{message[: MAX_MESSAGE_CHARS // 2]}\n{message[-MAX_MESSAGE_CHARS // 2 :]}"
    claims: dict[str, Claim] = {}
    has_failures = False
    topic = ""  # the check last spoken of, which "they" or "everything" stands for
    for sentence, words in statements(message):
        topic = next(filter(None, map(passing.check_named, reversed(words))), topic)
        has_failures = has_failures or passing.admits_failures(words)
        # CI's results come from elsewhere, and no run here could back them.
        clauses = asserted_clauses(words) if known.CI.isdisjoint(words[:2]) else ()
        own = (clause for clause in clauses if known.CI.isdisjoint(clause))
        kinds = [kind for clause in own for kind in _claims_in(clause, topic)]
        for kind in kinds + ["watching"] * promises_to_watch(words):
            claims.setdefault(kind, Claim(sentence))
    for claim in claims.values():
        claim.admits_failures = has_failures and "all " not in claim.sentence.lower()
    return claims


def _claims_in(clause: list[str], topic: str) -> Iterator[str]:
    for at, word in enumerate(clause):
        before, after = clause[max(0, at - WORDS_LOOKED_BACK) : at], clause[at + 1 : at + 6]
        if kind := passing.reports_no_failures(before, word, after):
            yield kind
        if word in known.NEGATIONS or word in ("0", "zero"):
            return
        if kind := passing.passing_check(before, word, after, topic):
            yield kind
        if says_it_runs(before, word, after):
            yield "running"
