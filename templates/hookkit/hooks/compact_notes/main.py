"""Keeps notes of the working state, which a compaction's summary tends to lose."""

from __future__ import annotations

from hookkit.core.call import Event
from hookkit.core.working_notes import FORMAT_VERSION, notes_store, part_of
from hookkit.hooks.compact_notes.policy import DEFAULTS
from hookkit.secrets.redaction import excerpt


def handle(event: Event) -> None:
    if event.name == "PreCompact":
        from hookkit.hooks.compact_notes.gathering import save_state

        save_state(event, event.settings(DEFAULTS))
    elif event.text("agent_type"):  # the client's own agents, such as the summariser, have none
        _save_result(event)


def _save_result(event: Event) -> None:
    settings = event.settings(DEFAULTS)
    limit = max(10, int(settings["max_result_chars"]))
    result = " ".join(excerpt(event.text("last_assistant_message"), limit).split())
    if not result:
        return
    with notes_store(event) as notes:
        results = part_of(notes, "subagents")
        results[event.text("agent_id")] = f"{event.text('agent_type')[:60]}: {result}"
        surplus = max(0, len(results) - int(settings["max_subagents"]))
        notes.update(v=FORMAT_VERSION, subagents=dict(list(results.items())[surplus:]))
