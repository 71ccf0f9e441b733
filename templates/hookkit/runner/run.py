"""Puts one event before its hooks, each with its own deadline and failure mode."""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]  # `signal` would load `enum`
import os
import sys

from hookkit.agents import may_be_from_another_agent
from hookkit.agents.claude.calls import read_call
from hookkit.agents.claude.replies import encode
from hookkit.core.call import BEFORE_TOOL, DEFAULT_TIMEOUT, PERMISSION_PROMPT, PROMPT, Call
from hookkit.core.reply import Reply, Verdict
from hookkit.core.setup import Setup, is_skipped
from hookkit.log.lines import log_run
from hookkit.system import fastjson
from hookkit.system.fastjson import Json
from hookkit.system.hints import Callable, Mapping, NoReturn, Sequence

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookkit.agents.adapter import Adapter

MAX_PAYLOAD_BYTES = 64 * 1024 * 1024


class Hook:
    """`events` gives for each event the matcher, the timeout and whether a failure refuses."""

    def __init__(
        self,
        name: str,
        events: Mapping[str, tuple[str, float, bool]],
        handle: Callable[[Call], Reply | None],
    ) -> None:
        self.name = name
        self.events = events
        self.handle = handle

    def on(self, event: str) -> tuple[str, float, bool]:
        """An event that cannot be read may be one of those on which it fails closed."""
        fails_closed = any(closed for _, _, closed in self.events.values())
        return self.events.get(event) or ("", DEFAULT_TIMEOUT, fails_closed)


class DeadlinePassed(BaseException):
    """Not an Exception, so that no hook swallows it by accident."""


class BadPayloadError(Exception):
    pass


def run(setup: Setup, hooks: Sequence[Hook]) -> NoReturn:
    """Answer the event on stdin, log each hook's run, and exit."""
    call, unreadable = Call("", setup, {}), None
    adapter, payload = None, {}
    try:
        _set_alarm(min(timeout for hook in hooks for _, timeout, _ in hook.events.values()) * 0.8)
        payload = _read_payload()
        setup.settle(payload)
        adapter = _adapter_for(payload)
        call = (adapter.read_call if adapter else read_call)(payload, setup)
    except (Exception, DeadlinePassed) as error:
        unreadable = error
    _set_alarm(0)
    if unreadable:
        adapter = _adapter_for(payload)
    verdict = Verdict()
    for hook in hooks:
        matcher, timeout, fails_closed = hook.on(call.event)
        verdict.fails_closed |= fails_closed
        if is_skipped(hook.name):
            continue
        call.begin(hook.name, timeout)
        if adapter and not unreadable:
            if (reply := _reply_under(adapter, hook, call)) is None:
                continue
        # A hook that runs alone has been matched by the client.
        elif len(hooks) == 1 or _matches(matcher, call.subject):
            reply = _reply_of(hook, call, unreadable)
        else:
            continue
        verdict.add(reply)
        if setup.has_on("audit-log"):
            try:
                log_run(call, reply, with_start_up=hook is hooks[0])
            except Exception:  # a full disk or a broken logger must not change the answer
                pass
        if reply.decision == "deny" and call.event in (BEFORE_TOOL, PERMISSION_PROMPT, PROMPT):
            break
    answer = (adapter.encode if adapter else encode)(call, verdict)
    output = fastjson.dumps(answer.output) if answer.output else ""
    for stream, text in ((sys.stdout, output), (sys.stderr, answer.complaint)):
        if text:
            stream.buffer.write(text.encode("utf-8", "replace") + b"\n")
        stream.flush()
    os._exit(answer.exit_code)  # an orderly shutdown takes a millisecond and does nothing for us


def _adapter_for(payload: Json) -> Adapter | None:
    if not may_be_from_another_agent(payload):
        return None
    from hookkit.agents.choice import adapter_for

    return adapter_for(payload)


def _reply_under(adapter: Adapter, hook: Hook, call: Call) -> Reply | None:
    """None when the hook has nothing to do with this call."""
    from hookkit.runner.other_agents import calls_for, reply_to_all, within_reach

    if call.event not in hook.events:
        return None
    matcher = hook.events[call.event][0]
    if not (parts := calls_for(adapter, call, hook.name, lambda name: _matches(matcher, name))):
        return None
    on_each = Hook(hook.name, hook.events, lambda whole: reply_to_all(whole, parts, hook.handle))
    return within_reach(adapter, call, _reply_of(on_each, call, None))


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


def _matches(matcher: str, subject: str) -> bool:
    """Our matchers are names between bars, each perhaps anchored, or ending in `.*`."""
    return not (matcher and subject) or any(
        subject == name.strip("^$") or (name.endswith(".*") and subject.startswith(name[:-2]))
        for name in matcher.split("|")
    )


def _reply_of(hook: Hook, call: Call, unreadable: BaseException | None) -> Reply:
    try:
        if unreadable:
            raise unreadable
        _set_alarm(call.seconds_left())
        reply = hook.handle(call) or Reply("pass")
        _set_alarm(0)
    except (Exception, DeadlinePassed, SystemExit) as error:
        _set_alarm(0)
        from hookkit.runner.failures import reply_to_failure

        kind = {DeadlinePassed: "timeout", BadPayloadError: "bad-input"}.get(type(error), "crash")
        return reply_to_failure(call, kind, error, refuses=hook.on(call.event)[2])
    return reply


def _set_alarm(seconds: float) -> None:
    def interrupt(*_: object) -> None:
        raise DeadlinePassed

    if sys.platform != "win32":  # there, only the client's timeout applies
        _signal.signal(_signal.SIGALRM, interrupt)
        _signal.setitimer(_signal.ITIMER_REAL, seconds)
