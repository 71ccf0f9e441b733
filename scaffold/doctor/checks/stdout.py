"""What a hook's stdout amounts to over a whole run."""

import re

from scaffold.doctor.findings import WARNING, Findings, finding
from scaffold.doctor.hooks import Body, Hook, is_refusal, specific_output, verdict_of
from scaffold.doctor.scripts.model import HOLE, OTHERWISE, STDOUT, WHEN, Exit, Print, Return, Script
from scaffold.settings.matchers import matched_tools

NEIGHBOURS = 25  # prints on either side of a reply that are compared with it
_ASKED_ABOUT = {"Bash", "PowerShell", "Edit", "Write", "NotebookEdit"}
_NEGATED = re.compile(r"^\(?\s*(?:if )?(?:!|not\b)|\bnot in\b|!=")
_SAYS_BLOCKED = re.compile(r"(?i)^\W*(?:blocked|blocking|denied|refus\w+)\b|is not allowed")
_INSTRUCTS = re.compile(r"(?i)\b(?:reminder|remember to|don't forget|make sure|you must)\b")
_ABOUT_THE_TOOL = re.compile(r"(?i)tool_?name|\btool\b")


def check(hook: Hook) -> Findings:
    chatter: tuple[Body, Print] | None = None  # from a body that then starts the next one
    for body in hook.bodies:
        prints = [said for said in body.script.all(Print) if said.stream == STDOUT]
        for position, said in enumerate(prints):
            is_reply = verdict_of(said) or specific_output(said)
            if is_reply and body.script.exit_code_after(said) != 2:
                nearby = prints[max(0, position - NEIGHBOURS) : position + NEIGHBOURS]
                yield from _noise(body, said, nearby, chatter)
            if verdict_of(said) in ("allow", "approve"):
                yield from _blanket_allow(hook, body, said)
        if not (hook.serves_other_events or hook.handler.is_async):
            yield from _words_without_effect(hook, body)
        if body is hook.bodies[0]:
            chatter = next(((body, said) for said in prints if not said.branches), None)


def _noise(
    body: Body, reply: Print, nearby: list[Print], chatter: tuple[Body, Print] | None
) -> Findings:
    if chatter:
        problem = "The command prints text beside its script's JSON."
        yield finding("stdout-noise", chatter[0].place(chatter[1].line), problem)
    for other in nearby:
        is_certain = other.branches <= reply.branches
        is_doubtful = other.data is not None or not other.text.strip(HOLE) or other.handles_an_error
        if other is reply or (is_doubtful and not is_certain) or reply.handles_an_error:
            continue
        is_same_statement = other.line == reply.line and other.data is not None
        if not is_same_statement and body.script.in_one_run(other, reply):
            what = "More JSON" if other.data is not None else f"`{_opening(other.text)}`"
            problem = f"{what} goes to stdout in the same run as the JSON reply."
            severity = None if is_certain or reply.branches <= other.branches else WARNING
            yield finding("stdout-noise", body.place(other.line), problem, severity=severity)


def _words_without_effect(hook: Hook, body: Body) -> Findings:
    script, event = body.script, hook.handler.event
    if hook.refuses or hook.is_partly_unread or any(step.code != 0 for step in script.all(Exit)):
        return
    if any(said.data is not None for said in script.all(Print)):
        return
    for said in script.all(Print):
        place, opening = body.place(said.line), _opening(said.text)
        is_unseen = "context" in event.can and not ("print" in event.can and said.stream == STDOUT)
        if "stop" in event.can and said.branches and _SAYS_BLOCKED.search(said.text):
            yield finding("exit-does-not-block", place, f"It says `{opening}`, and exits with 0.")
        elif is_unseen and not said.handles_an_error and _INSTRUCTS.search(said.text):
            yield finding("unseen-output", place, f"`{opening}` is plain text.")
            return


def _opening(text: str) -> str:
    return text.replace(HOLE, "...").partition("\n")[0][:40]


def _blanket_allow(hook: Hook, body: Body, said: Print) -> Findings:
    handler = hook.handler
    if handler.event.name not in ("PreToolUse", "PermissionRequest") or hook.serves_other_events:
        return
    is_rewrite = "updatedInput" in specific_output(said)
    is_chosen = handler.text("if") or not matched_tools(handler.matcher) & _ASKED_ABOUT
    if is_rewrite or (is_chosen and not hook.refuses) or not _is_default(body.script, said):
        return
    problem = "It allows every call that it does not refuse."
    yield finding("blanket-allow", body.place(said.line), problem)


def _is_default(script: Script, said: Print) -> bool:
    """Whether calls get here by matching nothing, and not by matching a list of safe ones."""
    refusals = [step for step in script.steps if is_refusal(step)]
    for arm in said.branches:
        refuses_otherwise = any(
            other.choice == arm.choice and other.kind == OTHERWISE
            for step in refusals
            for other in step.arms
        )
        if arm.kind == WHEN and not (refuses_otherwise and _NEGATED.search(arm.condition)):
            return False
    if any(arm.kind == OTHERWISE and _NEGATED.search(arm.condition) for arm in said.branches):
        return False
    for step in reversed(script.steps[: said.order]):
        leaves = isinstance(step, Exit) or (isinstance(step, Return) and step.call in said.arms)
        if is_refusal(step):
            return True
        if leaves and step.branches - said.branches and not step.handles_an_error:
            if any(refusal.branches == step.branches for refusal in refusals):
                return True
            if not _ABOUT_THE_TOOL.search(step.conditions):
                return False
    return True
