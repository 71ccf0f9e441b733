"""Keeps notes of the working state, which a compaction's summary tends to lose."""

from __future__ import annotations

from hookkit.core.call import BEFORE_COMPACTION, Call, Subagent
from hookkit.core.working_notes import FORMAT_VERSION, notes_store, part_of
from hookkit.hooks.compact_notes.policy import Settings
from hookkit.secrets.redaction import excerpt


def handle(call: Call) -> None:
    if call.event == BEFORE_COMPACTION:
        from hookkit.hooks.compact_notes.gathering import save_state

        save_state(call, call.settings(Settings))
    elif call.subagent and call.subagent.role:
        _save_result(call, call.subagent)


def _save_result(call: Call, subagent: Subagent) -> None:
    settings = call.settings(Settings)
    limit = max(10, int(settings.max_result_chars))
    result = " ".join(excerpt(call.turn.final_message, limit).split())
    if not result:
        return
    with notes_store(call) as notes:
        results = part_of(notes, "subagents")
        results[subagent.id] = f"{subagent.role[:60]}: {result}"
        surplus = max(0, len(results) - int(settings.max_subagents))
        notes.update(v=FORMAT_VERSION, subagents=dict(list(results.items())[surplus:]))
