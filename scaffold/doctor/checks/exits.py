"""Whether a hook's exit codes do on its event what they are meant to."""

import re
from functools import partial

from scaffold.doctor.findings import ERROR, WARNING, Findings, finding
from scaffold.doctor.hooks import Body, Hook, is_refusal, specific_output
from scaffold.doctor.scripts.model import HOLE, STDERR, STDOUT, Exit, Print, Run
from scaffold.settings.contract import contract

_REFUSING = re.compile(
    r"(?i)\bblock|\bden(?:y|ied)|refus|reject|forbid|prohibit|protected|dangerous|\bunsafe"
    r"|not (?:allowed|permitted)|\bdo not\b|\bdon't\b|\bnever\b|instead|⛔|🚫|🛑"
)
_TROUBLE = re.compile(
    r"(?i)not (?:found|installed|set|available)|required|\busage\b"
    r"|(?<!\.)pars(?:e|ing)|json(?!\.)|no input|command -v|\bwhich\b"
    r"|\bcd\b|unknown|argv|\$#|-z |case .?\$\{?1"
)
_COMPARING = re.compile(
    r"(?i)grep|=~|\bcase\b| in |search|match|includes|\.test\(|with\(|=="
    r'|(?:check|valid|safe|allow)\w* "?\$'
)
_SELF_LIMIT = re.compile(r"(?i)attempt|retr(?:y|ies)|count|marker|flag|stamp|state")
_KEEPS_STATE = re.compile(r"""\btouch\b|write_text|writeFile|open\(.*["'][wa]|> ?"?\$""")
_TEST_RUNNER = re.compile(r"\b(?:(?:npm|pnpm|yarn|bun|go|cargo|make)(?: run)? test|pytest)\b")
_TEST_OUTPUT = re.compile(r"\b(?:test|pytest|make|tsc|mypy|lint|eslint|build|check)\b")


def check(hook: Hook) -> Findings:
    for body in hook.bodies:
        if body.launch and not body.script.syntax_error:
            yield from _discarded(hook, body, body.launch.run)
        for step in [] if hook.serves_other_events else body.script.all(Exit):
            if step.code == 2:
                yield from _exit_two(hook, body, step)
            elif step.code:
                yield from _other_code(hook, body, step)
    if hook.handler.event.name in contract().events_that_hold_the_turn:
        yield from _endless(hook)
    needs_exit_two = not (hook.handler.fails_closed or hook.handler.is_async)
    if "stop" in hook.handler.event.can and needs_exit_two:
        yield from _bare_tests(hook)


def _bare_tests(hook: Hook) -> Findings:
    for start in hook.starts:
        run = start.launch.run
        runner = _TEST_RUNNER.match(" ".join(word.value for word in run.words[:3]))
        if runner and run.decides_exit and not hook.refuses:
            problem, fix = f"`{runner[0]}` exits with 1 when tests fail.", "Add: || exit 2"
            yield finding("exit-does-not-block", start.place, problem, severity=WARNING, fix=fix)


def _discarded(hook: Hook, body: Body, run: Run) -> Findings:
    refusals = [step for step in body.script.steps if is_refusal(step)]
    if not refusals or not {"stop", "guard"} & set(hook.handler.event.can):
        return
    by_exit = any(isinstance(step, Exit) for step in refusals)
    by_json = any(isinstance(step, Print) for step in refusals)
    discarded = partial(finding, "verdict-discarded", body.origin)
    if not (by_exit and run.decides_exit) and not (by_json and run.stdout == STDOUT):
        yield discarded(
            f"The script blocks, but its {'exit code' if by_exit else 'output'} is lost."
        )
    elif not by_json and run.stderr != STDERR:
        effect, fix = "It blocks, but the model is not told why.", "Leave stderr alone."
        yield discarded(
            "The script's stderr is redirected.", severity=WARNING, effect=effect, fix=fix
        )


def _other_code(hook: Hook, body: Body, step: Exit) -> Findings:
    event, said = hook.handler.event, body.script.said_before(step)
    message = " ".join(line.text for line in said)
    if hook.handler.fails_closed or hook.handler.is_async or step.handles_an_error:
        return
    if any(map(is_refusal, said)) or (body.launch and not body.launch.run.decides_exit):
        return
    is_worded = bool(_REFUSING.search(message))
    is_trouble = step.is_crash or _TROUBLE.search(message + step.conditions)
    is_only_verdict = not hook.refuses and not is_trouble
    is_compared = _COMPARING.search(step.conditions) or _TEST_RUNNER.search(step.conditions)
    is_judged = is_compared or (step.branches and message)
    problem = f"{'An uncaught error exits' if step.is_crash else 'It exits'} with {step.code}"
    place = body.place(step.line)
    if "stop" in event.can and (is_worded or (is_only_verdict and is_judged)):
        severity = ERROR if is_worded else WARNING
        yield finding("exit-does-not-block", place, f"{problem} to block.", severity=severity)
    elif "feedback" in event.can and message and is_only_verdict and step.branches:
        effect = "It shows the message to the user only. Exit code 2 shows it to the model."
        problem += " to report a problem."
        yield finding("exit-does-not-block", place, problem, severity=WARNING, effect=effect)


def _exit_two(hook: Hook, body: Body, step: Exit) -> Findings:
    event, said = hook.handler.event, body.script.said_before(step)
    message, place = " ".join(line.text for line in said), body.place(step.line)
    if step.handles_an_error or hook.handler.is_async:
        return
    if step.caught_by and "stop" in event.can:
        problem, fix = f"This exit is caught by {step.caught_by}.", "Let it end the whole script."
        effect = "It sees no exit 2, and goes on."
        yield finding("exit-does-not-block", place, problem, effect=effect, fix=fix)
    elif event.name == "PermissionRequest":
        if not any(map(is_refusal, said)):
            fix = 'Print "decision": {"behavior": "deny"} in "hookSpecificOutput".'
            problem = "PermissionRequest ignores exit code 2."
            yield finding("cannot-block", place, problem, severity=ERROR, fix=fix)
    elif "feedback" in event.can and re.search(r"(?i)\bblock(?:ed|ing)\b|\bdenied|refus", message):
        effect = "It only shows the message to the model."
        problem = f"On {event.name} the tool has already run."
        yield finding("cannot-block", place, problem, effect=effect)
    elif not {"stop", "feedback"} & set(event.can):
        problem = f"Exit code 2 cannot stop {event.name}."
        yield finding(
            "cannot-block", place, problem, effect="It goes on, and the model is not told."
        )
    elif said and all(line.stream == STDOUT for line in said) and not any(map(is_refusal, said)):
        earlier = [line for line in body.script.all(Print) if line.stream == STDERR]
        if not any(body.script.in_one_run(line, step) for line in earlier[:50]):
            place = body.place(said[-1].line)
            yield finding("reason-on-stdout", place, "The reason goes to stdout.")
    elif event.name in contract().events_that_hold_the_turn and _relays_output(body, step, said):
        yield finding("stop-exit-ignored", place, "It exits 2 with a tool's output on stderr.")


def _relays_output(body: Body, step: Exit, said: list[Print]) -> bool:
    if any("No such file or directory" in line.text for line in said):
        return True
    runs = [run for run in body.script.all(Run) if run.order < step.order and run.stdout == STDERR]
    is_relayed = runs or any(re.fullmatch(rf"(?:.*\n)?{HOLE}+", line.text) for line in said)
    return bool(is_relayed and _TEST_OUTPUT.search(body.script.code))


def _endless(hook: Hook) -> Findings:
    has_a_limit = _SELF_LIMIT.search(hook.code) and _KEEPS_STATE.search(hook.code)
    keeps_count = has_a_limit or "stop_hook_active" in hook.code.lower()
    if keeps_count or hook.is_partly_unread or hook.handler.is_async or hook.serves_other_events:
        return
    for body in hook.bodies:
        for step in body.script.steps:
            adds_context = isinstance(step, Print) and "additionalContext" in specific_output(step)
            if is_refusal(step) or adds_context:
                how = "adds context, which holds the turn," if adds_context else "holds the turn"
                problem = f"It {how} without checking stop_hook_active."
                severity = None if step.branches else ERROR
                yield finding("stop-loop", body.place(step.line), problem, severity=severity)
                return
