"""Claims that something is running, and promises to keep watching it."""

from __future__ import annotations

from hookkit.hooks.claim_check import vocabulary as known
from hookkit.hooks.claim_check.passing import heads_of

PROMISE_STARTS = (["i", "will"], ["i", "am", "going", "to"], ["i", "am"])
LONGEST_PROMISE = 12


def says_it_runs(before: list[str], word: str, after: list[str]) -> bool:
    """`before` and `after` are the word's neighbours in its clause."""
    if word in ("background", "port") and before[-1:] in (["the"], ["on"]):
        opening = [w for w in before if w not in ("i", "have", "also", "just")][:1]
        return not known.STARTED.isdisjoint(opening)
    if (word, *after[:1]) != ("in", "progress"):
        if word not in known.RUNNING or (after and after[0] not in known.AFTER_RUNNING):
            return False
        if not {"every", "each", "mode", "loop", "are", "is"}.isdisjoint(after):
            return False  # how something works, and not that it is at work now
    subject = list(before)
    while subject and subject[-1] in known.LINKS:
        subject.pop()
    links = set(before[len(subject) :])
    is_plain = word in ("running", "listening")
    if after[:3] == ["in", "the", "background"] and known.DANGLING.isdisjoint(before[-1:]):
        return True
    if not subject:
        return is_plain and not links.isdisjoint(("still", "now"))
    if known.RUNNABLES.isdisjoint(heads_of(subject)):
        return is_plain and "is" in links and "port" in after
    if links.isdisjoint(("is", "are", "been", "has")):  # as in "Server running on port 3000"
        return is_plain and (known.DANGLING.isdisjoint(subject) or "have" in subject)
    return word != "up" or known.TESTS.isdisjoint(subject)


def promises_to_watch(words: list[str]) -> bool:
    if not {"like", "want", "prefer", "wish"}.isdisjoint(words):  # an offer
        return False
    if words[:1] == ["will"] or (words[:1] in (["monitoring"], ["watching"]) and "now" in words):
        words = ["i", "will", *words[words[0] == "will" :]]
    return any(
        _is_watch(words[at + len(start) : at + len(start) + LONGEST_PROMISE])
        for at, word in enumerate(words)
        for start in PROMISE_STARTS
        if word == "i" and words[at : at + len(start)] == start
    )


def _is_watch(words: list[str]) -> bool:
    """Whether these words, which follow "I will", promise to act after the turn has ended."""
    keeps_on = not {"keep", "continue"}.isdisjoint(words[:2])
    while words and words[0] in known.BEFORE_WATCHING:
        words = words[1:]
    verb, rest = (words[0], words[1:]) if words else ("", [])
    if verb in known.WATCHES or "eye" in rest[:2]:
        return known.LATER_WORK.isdisjoint(rest)
    if keeps_on and verb == "you":
        return rest[:1] in (["posted"], ["updated"]) and "as" not in rest
    if verb in ("check", "checking", "recheck", "re-check"):
        return keeps_on or rest[:1] == ["back"] or not known.IN_A_WHILE.isdisjoint(rest)
    if verb not in known.REPORTS or {"you", "back", "up"}.isdisjoint(rest[:1]):
        return False
    moment = next((at for at, word in enumerate(rest) if word in known.MOMENTS), None)
    return moment is not None and {"you", "i", "we", "your"}.isdisjoint(rest[moment : moment + 3])
