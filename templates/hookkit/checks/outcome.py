"""What the end of a check's output says, for when its exit code cannot be trusted."""

from __future__ import annotations

TAIL_CHARS = 2000
FAILURE_STARTS = (
    *("FAILED ", "FAIL ", "FAIL\t", "--- FAIL", "test result: FAILED", "FAILURES!", "npm ERR!"),
    *("BUILD FAILED", "[INFO] BUILD FAILURE", "Build FAILED", "error: could not compile"),
    "make: ***",
)
SUCCESS_STARTS = ("ok ", "OK", "PASS", "test result: ok", "BUILD SUCCESS", "Build succeeded")


def shows_failure(output: str) -> bool:
    return _shows(output, FAILURE_STARTS, ("failed", "failing", "failure", "failures"))


def shows_success(output: str) -> bool:
    return _shows(output, SUCCESS_STARTS, ("passed", "passing"))


def _shows(output: str, starts: tuple[str, ...], counted: tuple[str, ...]) -> bool:
    lines = output[-TAIL_CHARS:].splitlines()
    if any(line.lstrip().startswith(starts) for line in lines):
        return True
    # Only the summary: further up, "2 failed" may be part of a test's name.
    words = " ".join(lines[-6:]).replace(",", " ").replace(";", " ").split()
    pairs = zip(words, words[1:])
    return any(word in counted and count.isdecimal() and count != "0" for count, word in pairs)
