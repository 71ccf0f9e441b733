"""Claims that a check passes. `before` and `after` are a word's neighbours in its clause."""

from __future__ import annotations

from hookkit.hooks.claim_check import vocabulary as known

LONGEST_SUBJECT = 8
NO_FAILURES = {
    "tests": (
        *("test failures", "failing tests", "tests fail", "tests are failing"),
        *("of the tests fail", "of the tests are failing"),
    ),
    "build": ("build errors", "compile errors", "compilation errors"),
}


def check_named(word: str) -> str:
    if word in known.TESTS or word.startswith("test_"):
        return "tests"
    return "build" if word in known.BUILDS else "checks" if word in known.CHECKS else ""


def admits_failures(words: list[str]) -> bool:
    return any(
        word in known.FAILURES and known.BYGONE.isdisjoint(words[max(0, at - 3) : at])
        for at, word in enumerate(words)
    )


def reports_no_failures(before: list[str], word: str, after: list[str]) -> str:
    if word not in ("no", "none", "zero", "0"):
        return ""
    phrase = " ".join(after).removeprefix("more ")
    if phrase == "failures" and before[-1:] == [":"]:
        return _subject(before, "")
    return next((kind for kind, starts in NO_FAILURES.items() if phrase.startswith(starts)), "")


def passing_check(before: list[str], word: str, after: list[str], topic: str) -> str:
    """The kind of check that `word` says has passed, or ""."""
    previous = before[-1] if before else ""
    # An object makes it another verb: "the test passes in a mock".
    ends_here = not after or (
        (after[0] in known.AFTER_PASSING or after[0][0].isdigit())
        and after[:2] not in (["in", "a"], ["in", "an"], ["as", "written"])
    )
    if word in known.BUILD_VERBS and previous not in known.DANGLING:
        is_bare = word.endswith("s") and after[:1] in ([], ["now"], ["again"]) and bool(before)
        is_verb = word != "builds" or previous in known.CODE
        if _went_well(previous, after) or (is_bare and is_verb):
            return "build"
    if word == "works":
        return "build" if ends_here and _subject(before, "") == "build" else ""
    if word in known.RUNS and _went_well(previous, after):
        return _subject(before, "")
    if word not in known.PASSES or (word == "passed" and previous in ("is", "are")):
        return ""
    if word in ("passes", "passed") and after[:1] in (["all"], ["the"], ["every"], ["its"]):
        return check_named(after[:3][-1])
    if not ends_here or "your" in before or before[:1] == ["passing"]:
        return ""
    if word in ("passed", "passing") and _is_count(previous):
        return "tests"
    if not word.startswith(("pass", "green")):
        return _subject(before, "")
    return _subject(before, topic or ("checks" if {"all", "everything"} & set(before) else ""))


def _went_well(previous: str, after: list[str]) -> bool:
    has_no_problems = (
        after[:1] in (["with"], ["without"])
        and not known.PROBLEMS.isdisjoint(after)
        and not {"without", "no", "zero", "0"}.isdisjoint(after)
    )
    is_well = not known.WELL.isdisjoint(after[:1]) or after in (["clean"], ["green"])
    return has_no_problems or is_well or previous == "successfully"


def _is_count(word: str) -> bool:
    return word[:1].isdigit() and word != "0" and not word.startswith("0/")


def _subject(before: list[str], topic: str) -> str:
    """The kind of check that these words, which lead up to a verb, are about."""
    words = before[:-2] if before[-2:] in (["continue", "to"], ["continues", "to"]) else before[:]
    while words and (words[-1] in known.LINKS or _is_count(words[-1])):
        words.pop()
    if not words:
        return "" if known.STAND_INS.isdisjoint(before) else topic
    if words[-1] in known.DANGLING:
        return ""
    if words[-1] in known.STAND_INS:
        return topic
    if words[-2:] in (["type", "check"], ["type", "checks"], ["type", "checking"]):
        return "build"
    return next(filter(None, map(check_named, heads_of(words))), "")


def heads_of(subject: list[str]) -> list[str]:
    """The words that may be its main noun, as "tests" is in "the tests for the parser"."""
    words = subject[-LONGEST_SUBJECT:]
    pairs = zip(words, [*words[1:], "of"])
    return [word for word, following in pairs if following in known.QUALIFIERS][::-1]
