"""What the model and the user are told about an outcome."""

from __future__ import annotations

from hookkit.core.call import Call
from hookkit.system.hints import Sequence
from hookkit.toolchain.findings import MAX_LINE_CHARS
from hookkit.toolchain.runner import BROKE, SKIPPED, Outcome

REPORT_CHARS = 6000  # well under the client's cap, which counts some characters twice
_NOTICE_CHARS = 500
_OWN_COMMAND = "To use another command or none, see [[tools]] in .claude/hooks.toml."


def trim(output: str, limit: int = REPORT_CHARS) -> str:
    """The start, where the first failure is, and the end, where the summary is."""
    lines = [line.rstrip()[:MAX_LINE_CHARS] for line in output.split("\n") if _helps(line)]
    if sum(len(line) + 1 for line in lines) <= limit:
        return "\n".join(lines)
    start = _fitting(lines, limit * 3 // 5)
    end = _fitting(lines[len(start) :][::-1], limit * 2 // 5)[::-1]
    left_out = len(lines) - len(start) - len(end)
    return "\n".join([*(start or [lines[0][: limit // 2]]), f"[{left_out} lines left out]", *end])


def _helps(line: str) -> bool:
    text = line.strip()
    in_library = "node_modules" in text or "node:internal" in text
    return bool(text) and not (in_library and text.startswith(("at ", "\u276f ")))


def _fitting(lines: Sequence[str], limit: int) -> list[str]:
    kept = []
    for line in lines:
        if (limit := limit - len(line) - 1) < 0:
            break
        kept.append(line)
    return kept


def without_secrets(text: str) -> str:
    """A failing test can print the environment, and hooks inherit the client's keys."""
    from hookkit.secrets.redaction import redact

    return redact(text)


def timeout_of(outcome: Outcome) -> str:
    return f"{outcome.tool.label} timed out after {outcome.timed_out_after:.0f} s and was stopped"


def tell_trouble(call: Call, outcome: Outcome) -> None:
    """Tells the user that a tool was skipped or broke. Only a timeout is told more than once."""
    tool = outcome.tool
    if outcome.timed_out_after is not None:
        call.tell_user(f"claude-hooks: {timeout_of(outcome)}.")
        return
    if outcome.kind not in (SKIPPED, BROKE):
        return
    if outcome.kind == SKIPPED and not outcome.output:
        missing = " or ".join([tool.program, *tool.spec.get("needs", ())])
        subject = f"{missing} was not found in the project or on PATH, so it is skipped."
        detail = f" {_OWN_COMMAND}"
    else:
        what = "is not set up, so it is skipped" if outcome.kind == SKIPPED else "broke"
        subject = f"{tool.label} {what}:"
        detail = "\n" + without_secrets(trim(outcome.output, _NOTICE_CHARS))
    # The client gives an async hook's message to the model, so the user is still to be told.
    key = f"{subject} (async)" if tool.job == "related" else subject
    with call.store("notices") as shown:
        if key not in shown:
            shown[key] = True
            call.tell_user(f"claude-hooks: {subject}{detail}")
