"""Tells Claude what it cannot see for itself at the start of a session."""

from __future__ import annotations

from hookkit.core.call import Call
from hookkit.core.reply import MAX_CONTEXT_CHARS, Reply, add_context
from hookkit.hooks.context.dependencies import dependency_changes
from hookkit.hooks.context.policy import Settings
from hookkit.hooks.context.sections import guarded, project_commands, team_notes, working_state

CUT_MARK = "\n[cut]"
SEPARATOR = "\n\n"


def handle(call: Call) -> Reply | None:
    settings = call.settings(Settings)
    commands, packages = project_commands(call)
    sections = [
        team_notes(call, settings.notes),
        *(working_state(call) if call.follows_compaction else ()),
        commands,
        dependency_changes(call, packages),
    ]
    if call.setup.is_trusted and (settings.ci or settings.commands):
        from hookkit.hooks.context.programs import program_sections

        sections += program_sections(call, settings)
    text = SEPARATOR.join(_fitted([part for part in [*sections, guarded(call)] if part]))
    return add_context(text) if text else None


def _fitted(sections: list[str]) -> list[str]:
    """Cuts the longest, so that one long section cannot crowd out the others."""
    encoded = [section.encode("utf-16-le", "replace") for section in sections]  # as the cap counts
    room = MAX_CONTEXT_CHARS - 1 - len(SEPARATOR) * len(sections)
    fitted = list(sections)
    for done, at in enumerate(sorted(range(len(sections)), key=lambda at: len(encoded[at]))):
        share, size = room // (len(sections) - done), len(encoded[at]) // 2
        if size > share:
            kept = encoded[at][: 2 * max(0, share - len(CUT_MARK))]
            fitted[at] = kept.decode("utf-16-le", "ignore") + CUT_MARK
        room -= min(size, share)
    return fitted
