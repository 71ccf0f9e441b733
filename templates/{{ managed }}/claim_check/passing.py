"""Claims that a check passes. `before` and `after` are a word's neighbours in its clause."""

from __future__ import annotations

from claim_check import vocabulary as known

LONGEST_SUBJECT = 8


def check_named(word: str) -> str:
    if word in known.TESTS:
        return "tests"
    return "build" if word in known.BUILDS else "checks" if word in known.CHECKS else ""


def admits_failures(words: list[str]) -> bool:
    return any(
        word in known.FAILURES
        and {"no", "0", "zero", "fixed", "previously", "was", "were", "the"}.isdisjoint(
            words[max(0, at - 3) : at]
        )
        for at, word in enumerate(words)
    )


def reports_no_failures(word: str, after: list[str]) -> str:
    if word in ("no", "zero", "0"):
        phrase = " ".join(after).removeprefix("more ")
        if phrase.startswith(("test failures", "failing tests", "tests fail", "tests are failing")):
            return "tests"
        if phrase.startswith(("build errors", "compile errors", "compilation errors")):
            return "build"
    return ""


def passing_check(before: list[str], word: str, after: list[str], topic: str) -> str:
    ends_here = not after or after[0] in known.AFTER_PASSING or after[0][0].isdigit()
    went_well = not known.WELL.isdisjoint(after[:1]) or (
        after[:1] in (["with"], ["without"])
        and not known.PROBLEMS.isdisjoint(after)
        and not {"without", "no", "zero", "0"}.isdisjoint(after)
    )
    if word in known.BUILD_VERBS and known.DANGLING.isdisjoint(before[-1:]):
        is_bare = word.endswith("s") and after[:1] in ([], ["now"], ["again"]) and bool(before)
        if went_well or (is_bare and (word != "builds" or before[-1] in known.CODE)):
            return "build"
    if word == "works" and ends_here and _subject(before, "") == "build":
        return "build"
    if word in known.RUNS and went_well:
        return _subject(before, "")
    if word in known.RUNS and before[-1:] == ["successfully"]:
        return _subject(before[:-1], "")
    if word not in known.PASSES:
        return ""
    if word in ("passes", "passed") and after[:1] in (["all"], ["the"], ["every"], ["its"]):
        return check_named(after[-1]) if len(after) < 4 else check_named(after[2])
    if not ends_here or after[:2] in (["in", "a"], ["in", "an"]):  # "the test passes in a mock"
        return ""
    if word in ("passed", "passing") and before and _is_count(before[-1]):
        return "tests"
    return _subject(before, topic if word not in ("clean", "ok", "✓", "success") else "")


def _is_count(word: str) -> bool:
    return word[:1].isdigit() and word != "0" and not word.startswith("0/")


def _subject(before: list[str], topic: str) -> str:
    """The kind of check that these words, which lead up to a verb, are about."""
    words = list(before)
    while words and (words[-1] in known.LINKS or _is_count(words[-1])):
        if words[-1] in known.STAND_INS and all(w in known.LINKS for w in words[:-1]):
            return topic
        words.pop()
    if words[-2:] in (["continue", "to"], ["continues", "to"]):
        words = words[:-2]
    if not words or words[-1] in known.DANGLING:
        return ""
    if words[-1] in known.STAND_INS:
        return topic
    if words[-2:] in (["type", "check"], ["type", "checks"], ["type", "checking"]):
        return "build"
    for at in reversed(range(max(0, len(words) - LONGEST_SUBJECT), len(words))):
        is_head = at == len(words) - 1 or words[at + 1] in known.QUALIFIERS
        if is_head and (kind := check_named(words[at])):
            return kind
    return ""
