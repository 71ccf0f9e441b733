"""The one place that talks to Claude Code: stdin, deadlines, output and exit codes."""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]  # `signal` would load `enum`
import os
import sys
import time

from hookkit.core.call import Event
from hookkit.core.reply import MAX_CONTEXT_CHARS, Reply
from hookkit.log.lines import log_run
from hookkit.system import fastjson
from hookkit.system.state import discard_stores_read

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import NoReturn

    from hookkit.core.call import Setup
    from hookkit.system.fastjson import Json

    Handler = Callable[[Event], Reply | None]

MAX_PAYLOAD_BYTES = 64 * 1024 * 1024


class DeadlinePassed(BaseException):
    """Not an Exception, so that no hook swallows it by accident."""


class BadPayloadError(Exception):
    pass


def run(setup: Setup, handle: Handler) -> NoReturn:
    """Answer the event on stdin with `handle`, log the run, and exit."""
    event = Event({}, setup)
    try:
        _set_alarm(event.seconds_left())
        event = Event(_read_payload(), setup)
        _set_alarm(event.seconds_left())
        reply = handle(event) or Reply("pass")
        _set_alarm(0)
    except (Exception, DeadlinePassed) as error:
        _set_alarm(0)
        reply = _reply_to_failure(event, error)
    output, complaint, exit_code = _encode(event, reply)
    if setup.has_on("audit-log"):
        _log(event, reply)
    for stream, text in ((sys.stdout, output), (sys.stderr, complaint)):
        if text:
            stream.buffer.write(text.encode("utf-8", "replace") + b"\n")
        stream.flush()
    os._exit(exit_code)  # an orderly shutdown takes a millisecond and does nothing for us


def _read_payload() -> Json:
    data = sys.stdin.buffer.read(MAX_PAYLOAD_BYTES + 1)
    if len(data) > MAX_PAYLOAD_BYTES:
        raise BadPayloadError(f"its input is over the limit of {MAX_PAYLOAD_BYTES >> 20} MB")
    try:
        payload = fastjson.loads(data)
    except ValueError as error:
        problem = f"not valid JSON ({error})" if data.strip() else "empty"
        raise BadPayloadError(f"its input is {problem}") from None
    if not isinstance(payload, dict) or not isinstance(payload.get("hook_event_name"), str):
        raise BadPayloadError("its input is not a hook event: there is no hook_event_name")
    return payload


def _set_alarm(seconds: float) -> None:
    def interrupt(*_: object) -> None:
        raise DeadlinePassed

    if sys.platform != "win32":  # there, only the client's timeout applies
        _signal.signal(_signal.SIGALRM, interrupt)
        _signal.setitimer(_signal.ITIMER_REAL, seconds)


def _reply_to_failure(event: Event, error: BaseException) -> Reply:
    from hookkit.secrets.redaction import excerpt

    if isinstance(error, DeadlinePassed):
        failure, cause = "timeout", "it ran out of time"
    elif isinstance(error, BadPayloadError):
        failure, cause = "bad-input", str(error)
    elif isinstance(error, SyntaxError):
        failure, cause = "crash", f"{error.filename} does not parse (line {error.lineno})"
    else:
        import traceback

        if event.setup.hook in event.setup.hooks:  # a team's own hook keeps its data
            discard_stores_read()
        frame = traceback.extract_tb(error.__traceback__)[-1]
        problem = excerpt(f"{type(error).__name__}: {error}", 300)
        failure, cause = "crash", f"it crashed at {frame.filename}:{frame.lineno} ({problem})"
    hook, closed = event.setup.hook, event.setup.fails_closed
    details = {"failure": failure}
    if event.name in closed or (closed and event.name not in event.setup.timeouts):
        reason = (
            f"claude-hooks: {hook} could not check this call, so it is refused: {cause}. "
            "If this keeps happening, ask the user to run `claude-hooks doctor`, or to start "
            f"Claude Code with CLAUDE_HOOKS_SKIP={hook}."
        )
        return Reply("deny", reason, f"{hook}.{failure}", details=details)
    return Reply("error", f"claude-hooks: {hook} did not finish: {cause}.", details=details)


def _encode(event: Event, reply: Reply) -> tuple[str, str, int]:
    """The stdout, stderr and exit code that make Claude Code act on a reply."""
    name = event.name or "PreToolUse"
    output: Json = {}
    specific: Json = {}
    complaint, exit_code = "", 0
    if reply.decision == "error":
        complaint, exit_code = reply.text, 1
    elif reply.decision == "approve":
        specific = {"decision": {"behavior": "allow"}}
    elif reply.decision in ("context", "rewrite"):
        specific = {"additionalContext": _fit_context(reply.text)}
        if reply.new_input is not None:
            specific["updatedInput"] = reply.new_input
    elif reply.decision == "pass":
        pass
    elif name == "PermissionRequest":
        specific = {"decision": {"behavior": "deny", "message": reply.text}}
    elif name in ("PreToolUse", "PreSkillShellCommand") or "failure" in reply.details:
        specific = {"permissionDecision": reply.decision, "permissionDecisionReason": reply.text}
        if reply.decision == "deny":  # exit 2 holds even when stray output spoils the JSON
            complaint, exit_code = reply.text, 2
    else:  # never exit 2: on Stop, the client ignores it for some stderr texts
        output = {"decision": "block", "reason": reply.text}
        if name == "UserPromptSubmit":  # or the client repeats the prompt, which may hold a secret
            specific = {"suppressOriginalPrompt": True}
    if specific:
        output["hookSpecificOutput"] = {"hookEventName": name, **specific}
    if event.notices:
        output["systemMessage"] = "\n".join(event.notices)
    return fastjson.dumps(output) if output else "", complaint, exit_code


def _fit_context(text: str) -> str:
    """Cut to the client's cap, which counts UTF-16 units."""
    units = text.encode("utf-16-le", "replace")
    if len(units) <= 2 * MAX_CONTEXT_CHARS:
        return text
    return units[: 2 * (MAX_CONTEXT_CHARS - 10)].decode("utf-16-le", "ignore") + "\n[cut]"


def _log(event: Event, reply: Reply) -> None:
    try:
        log_run(event, reply, time.monotonic() - event.started)
    except Exception:  # a full disk or a broken logger must not change the answer
        return
