"""Notes the project's state when a turn begins, and checks what has changed when it ends."""

from __future__ import annotations

from hookkit.core.call import PROMPT, SUBAGENT_START, TURN_END, Call
from hookkit.core.reply import Reply
from hookkit.hooks.stop_gate.policy import Settings
from hookkit.hooks.stop_gate.turns import TurnRecord
from hookkit.toolchain import installed_stacks
from hookkit.toolchain.project import Project


def handle(call: Call) -> Reply | None:
    settings = call.settings(Settings)
    if not (installed_stacks() or call.policy.tools) or not _is_gated(call, settings):
        return None
    turn = TurnRecord(call, Project(call.project, installed_stacks(), call.policy))
    if call.event in (PROMPT, SUBAGENT_START):
        turn.begin()
        return None
    if (snapshots := turn.compare()) is None:
        if turn.was_held:
            from hookkit.toolchain.reports import forget_failures

            forget_failures(call)
        turn.end(was_checked=False)
        return None
    from hookkit.hooks.stop_gate.verdict import judge

    return judge(call, settings, turn, *snapshots)


def _is_gated(call: Call, settings: Settings) -> bool:
    if call.event == PROMPT:
        # What a background task changed belongs to the turn that its notification starts.
        return call.turn.is_from_person
    if call.event == TURN_END:  # the client stops again once such a subagent has finished
        return not any(subagent.may_write for subagent in call.turn.running_subagents)
    if not (settings.subagents and call.subagent and call.subagent.may_write):
        return False
    from hookkit.agents.claude.transcript import may_have_written

    # A subagent that only read must not answer for what others changed meanwhile.
    return call.event == SUBAGENT_START or may_have_written(call.subagent.transcript)
