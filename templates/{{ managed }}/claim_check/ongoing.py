"""Claims that something is running, and promises to keep watching it."""

from __future__ import annotations

from claim_check import vocabulary as known


def says_it_runs(before: list[str], word: str, after: list[str]) -> bool:
    if word == "background" and before[-2:] == ["in", "the"]:
        opening = [w for w in before if w not in ("i", "have", "also", "just")][:1]
        return not known.STARTED.isdisjoint(opening)
    if word not in known.RUNNING and (word, *after[:1]) != ("in", "progress"):
        return False
    if word != "in" and after and after[0] not in known.AFTER_RUNNING:
        return False
    if after[:3] == ["in", "the", "background"] and not {"by", "of", "for"} & set(before[-1:]):
        return True
    subject = list(before)
    while subject and subject[-1] in known.LINKS:
        subject.pop()
    links = before[len(subject) :]
    is_service = not known.SERVICES.isdisjoint(subject[-1:])
    if not subject:
        return word in ("running", "listening") and bool({"still", "now"} & set(links))
    if {"is", "are", "been"}.isdisjoint(links):  # as in "Server running on port 3000"
        is_terse = len(subject) <= 3 and known.DANGLING.isdisjoint(subject)
        return is_service and word in ("running", "listening") and (is_terse or "have" in subject)
    if word in ("running", "listening") and after[:1] not in (["as"], ["with"], ["under"]):
        return subject[-1] not in ("we", "that", "which", "what", "who")
    return is_service


def promises_to_watch(words: list[str]) -> bool:
    offers = {"like", "want", "prefer", "wish", "can", "could", "shall", "would"}
    if not offers.isdisjoint(words):
        return False
    if words[:1] == ["will"]:
        words = ["i", *words]
    for at in range(len(words)):
        if words[at : at + 2] == ["i", "will"] and _is_watch(words[at + 2 : at + 14]):
            return True
        if words[at : at + 4] == ["i", "am", "going", "to"] and _is_watch(words[at + 4 : at + 16]):
            return True
        if words[at : at + 2] == ["i", "am"] and _is_watch(words[at + 2 : at + 14]):
            return True
    return False


def _is_watch(words: list[str]) -> bool:
    """Whether these words, which follow "I will", promise to act after the turn has ended."""
    fillers = ("now", "also", "just", "still", "be", "keep", "keeping", "continue", "to", "on")
    keeps_on = not {"keep", "continue"}.isdisjoint(words[:2])
    while words and words[0] in (*fillers, "actively", "closely", "periodically"):
        words = words[1:]
    verb, rest = (words[0], words[1:]) if words else ("", [])
    if verb in known.WATCHES or "eye" in rest[:2] or verb == "tabs":
        is_about_later_work = not {"out", "future", "forward", "next", "while"}.isdisjoint(rest)
        return not is_about_later_work
    if keeps_on and verb == "you":
        return rest[:1] in (["posted"], ["updated"]) and "as" not in rest
    if verb in ("check", "checking", "recheck", "re-check"):
        in_a_while = not {"minutes", "minute", "seconds", "shortly", "periodically"}.isdisjoint(
            rest
        )
        return keeps_on or in_a_while or rest[:1] == ["back"]
    if verb in known.REPORTS and not {"you", "back", "up"}.isdisjoint(rest[:1]):
        moment = next((at for at, w in enumerate(rest) if w in ("when", "once", "soon")), None)
        return moment is not None and {"you", "i", "we", "your"}.isdisjoint(rest[moment:][:3])
    return False
