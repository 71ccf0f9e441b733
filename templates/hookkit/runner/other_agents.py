"""Runs hooks under an agent other than Claude Code, asking of it only what it can do."""

from __future__ import annotations

from hookkit.agents.adapter import Adapter
from hookkit.core.call import BEFORE_TOOL, PERMISSION_PROMPT, TURN_END, Call
from hookkit.core.reply import Reply, Verdict
from hookkit.system.hints import Callable

# They need Claude Code's transcript, permission rules, marked processes or background hooks.
_CLAUDE_ONLY = "auto-approve claim-check cleanup compact-notes cpu-budget notify related-tests"
# The others, and a team's own, expect one file, and so get each file of a patch in turn.
_TAKE_WHOLE_CALLS = ("guard", "snapshot", "audit-log")
# The guard's work on these is about Claude Code's settings.
_NOT_ELSEWHERE = (("guard", "SessionStart"), ("guard", "ConfigChange"))
_HOLDS = (TURN_END, "SubagentStop")


def calls_for(
    adapter: Adapter, call: Call, hook: str, is_matched: Callable[[str], bool]
) -> list[Call]:
    """What a hook is to be given. The agent may have ignored its matcher."""
    if hook in _CLAUDE_ONLY.split() or (hook, call.event) in _NOT_ELSEWHERE:
        return []
    if call.event == PERMISSION_PROMPT:
        return []
    if hook not in call.setup.hooks:
        is_matched = _team_matcher(call, hook)
    parts = [
        part
        for part in adapter.parts
        if is_matched(part.subject)
        or is_matched(adapter.also_matches.get(part.subject, part.subject))
    ]
    if hook == "guard" and any(part.tool.query for part in parts):  # a call has only one query
        return parts
    return [call] if parts and hook in _TAKE_WHOLE_CALLS else parts


def _team_matcher(call: Call, hook: str) -> Callable[[str], bool]:
    from hookkit.agents.claude.matcher import matches
    from hookkit.agents.claude.registration import registered_in

    entries = [e for e in registered_in(call.root) if hook in e.hooks and e.event == call.event]
    return lambda subject: not subject or any(matches(e.matcher, subject) for e in entries)


def reply_to_all(call: Call, parts: list[Call], handle: Callable[[Call], Reply | None]) -> Reply:
    """The first refusal, or else the first reply with the text of all like it."""
    replies = []
    for part in parts:
        part.hook, part.started, part.deadline = call.hook, call.started, call.deadline
        if part is not call:
            part.notices, part.policy = call.notices, call.policy
        if reply := handle(part):
            if reply.decision == "deny":
                return reply
            replies.append(reply)
    verdict = Verdict()
    for reply in replies:
        verdict.add(reply)
    for reply in replies:
        if reply.decision == "ask" or (verdict.decision == "pass" and reply.text):
            reply.text = verdict.reason or verdict.context or reply.text
            return reply
    return replies[0] if replies else Reply("pass")


def within_reach(adapter: Adapter, call: Call, reply: Reply) -> Reply:
    """The reply that the agent can act on, so that the log tells what really happened."""
    if reply.decision == "ask" and not (adapter.can_ask and call.event == BEFORE_TOOL):
        reply.decision = "deny"
        reply.text = (
            f"This did not run: it needs the user's approval, which {adapter.title} cannot ask "
            "for. Do not work around this. Pass the question below on to the user. If they agree, "
            "they can do it themselves, outside the agent, or set the rule to `off` in "
            f".claude/hooks.toml.\n\n{reply.text}"
        )
    holds_again = reply.decision == "deny" and call.event in _HOLDS and call.turn.was_held
    if holds_again and not adapter.limits_holds:
        call.tell_user(reply.text)
        reply = Reply("pass", rule=reply.rule)
    if reply.new_command is not None:
        reply.new_input = {**call.tool.arguments, "command": reply.new_command}
    if reply.new_input is not None:
        reply.new_input = adapter.own_input(call, reply.new_input)
        if reply.new_input is None:  # its text would tell of a change that was not made
            reply = Reply("pass", rule=reply.rule)
    reply.details["client"] = adapter.name
    return reply
