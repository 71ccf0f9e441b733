"""A handler's timeout, onFailure and async, against its event and what its code does."""

from functools import partial

from scaffold.doctor.findings import ERROR, NOTE, WARNING, Findings, finding
from scaffold.doctor.hooks import Hook
from scaffold.doctor.scripts.model import Sleep
from scaffold.settings.contract import contract

# From here up, a round number is more likely to be milliseconds than over a quarter of an hour.
LIKELY_MILLISECONDS = 1000
LONG_BUT_PLAUSIBLE = (1200, 1800, 2400, 3600, 7200, 86400)
SHORTEST_START_SECONDS = 0.05


def check(hook: Hook) -> Findings:
    yield from _timeout(hook)
    yield from _on_failure(hook)
    yield from _async(hook)


def _timeout(hook: Hook) -> Findings:
    handler, event = hook.handler, hook.handler.event
    seconds, place = handler.timeout, handler.place("timeout")
    if handler.fields.get("async") is True:  # the client does not enforce it then
        return
    sleeps = [step for body in hook.bodies for step in body.script.all(Sleep) if not step.branches]
    asleep = sum(step.seconds for step in sleeps)
    if "timeout" not in handler.fields:
        yield from _no_timeout(hook, asleep)
    elif seconds is None or (len(handler.registration.hooks) > 1 and seconds >= 1):  # a sum
        return
    elif seconds >= LIKELY_MILLISECONDS and seconds not in LONG_BUT_PLAUSIBLE:
        meant = seconds // 1000 if seconds % 1000 == 0 else min(seconds, 10**9) / 1000
        problem = f'"timeout": {seconds} is {min(seconds, 10**9) / 60:.0f} minutes.'
        repair = handler.setting("timeout", meant) if meant < LIKELY_MILLISECONDS else None
        yield finding("timeout-in-milliseconds", place, problem, repair=repair)
    elif event.name == "SessionEnd" and seconds > (ceiling := contract().longest_session_end):
        effect = f"It cancels the hook after {ceiling} s."
        repair = handler.setting("timeout", ceiling)
        problem = f'"timeout": {seconds} is over the ceiling.'
        yield finding("session-end-timeout", place, problem, effect=effect, repair=repair)
    elif asleep >= seconds:
        problem = f"The hook sleeps for {asleep:g} s, and its timeout is {seconds} s."
        yield finding("timeout-too-short", place, problem)
    elif seconds < SHORTEST_START_SECONDS:
        problem = f"{seconds} s is hardly time to start a process."
        yield finding("timeout-too-short", place, problem, severity=WARNING)


def _no_timeout(hook: Hook, asleep: float) -> Findings:
    handler, event = hook.handler, hook.handler.event
    place, problem = handler.place(), f"This {event.name} handler has no timeout."
    if event.name == "SessionEnd":
        longest = handler.setting("timeout", contract().longest_session_end)
        severity = ERROR if asleep >= event.timeout else None
        yield finding("session-end-timeout", place, problem, severity=severity, repair=longest)
    elif handler.text("type") not in ("prompt", "agent"):  # these have short defaults
        # A guard is quick. Other hooks may be test suites, which a repair must not cut off.
        seconds = min(event.timeout, 60 if "guard" in event.can else 300)
        effect = f"It waits {event.timeout:g} s for a hook that hangs."
        repair = handler.setting("timeout", seconds) if asleep < seconds else None
        yield finding("missing-timeout", place, problem, effect=effect, repair=repair)


def _on_failure(hook: Hook) -> Findings:
    handler, event = hook.handler, hook.handler.event
    if "onFailure" not in handler.fields:
        if hook.is_guard and not handler.is_async:
            problem = f"This {event.name} hook blocks, but has no onFailure."
            repair = handler.setting("onFailure", "block")
            yield finding("guard-fails-open", handler.place(), problem, repair=repair)
    elif handler.fields["onFailure"] == "block":
        ignored = partial(finding, "on-failure-ignored", handler.place("onFailure"))
        if event.name in contract().events_that_ignore_on_failure:
            yield ignored(f"onFailure has no effect on {event.name}.")
        elif handler.text("type") in ("prompt", "agent", "mcp_tool"):
            yield ignored("Only command and http handlers have it.")
        elif handler.is_async and "guard" not in event.can:
            yield ignored("onFailure has no effect on an async hook.")
        elif "feedback" in event.can:
            effect = "It only shows the failure to the model."
            yield ignored("The tool has already run.", severity=NOTE, effect=effect)


def _async(hook: Hook) -> Findings:
    handler, event = hook.handler, hook.handler.event
    if not handler.is_async:
        return
    key = "async" if handler.fields.get("async") is True else "asyncRewake"
    wakes_the_model = handler.fields.get("asyncRewake") is True and "guard" not in event.can
    means_to_block = hook.refuses or handler.fields.get("onFailure") == "block"
    if means_to_block and {"stop", "guard"} & set(event.can) and not wakes_the_model:
        problem = f"This {event.name} hook blocks, but is async."
        fix, repair = f'Remove "{key}".', handler.removing(key)
        yield finding("async-guard", handler.place(key), problem, fix=fix, repair=repair)
    elif key == "async" and event.name in ("Stop", "SessionEnd") and not wakes_the_model:
        yield finding("async-cut-short", handler.place(key), f"This {event.name} hook is async.")
