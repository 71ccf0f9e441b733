"""Notes the project's state when a turn begins, and checks what has changed when it ends."""

from __future__ import annotations

from hookkit.core.call import Event
from hookkit.core.reply import Reply
from hookkit.hooks.stop_gate.policy import DEFAULTS
from hookkit.hooks.stop_gate.turns import Turn
from hookkit.toolchain import installed_stacks
from hookkit.toolchain.project import Project

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookkit.system.fastjson import Json

# The client's own agents, such as the one that compacts, have no type.
AGENTS_THAT_ONLY_READ = ("", "Explore", "Plan", "claude-code-guide")
TOOLS_THAT_WRITE = ("Edit", "Write", "NotebookEdit", "Bash", "PowerShell")


def handle(event: Event) -> Reply | None:
    settings = event.settings(DEFAULTS)
    if not (installed_stacks() or event.policy.get("tools")) or not _is_gated(event, settings):
        return None
    turn = Turn(event, Project(event.project, installed_stacks(), event.policy))
    if event.name in ("UserPromptSubmit", "SubagentStart"):
        turn.begin()
        return None
    if (snapshots := turn.compare()) is None:
        if turn.was_held:
            from hookkit.toolchain.failures import forget_failures

            forget_failures(event)
        turn.end(was_checked=False)
        return None
    from hookkit.hooks.stop_gate.verdict import judge

    return judge(event, settings, turn, *snapshots)


def _is_gated(event: Event, settings: Json) -> bool:
    if event.name == "UserPromptSubmit":
        # What a background task changed belongs to the turn that its notification starts.
        return not event.text("prompt").startswith("<task-notification>")
    if event.name == "Stop":
        return not _subagent_is_at_work(event)  # the client stops again once it has finished
    if not settings["subagents"] or event.text("agent_type") in AGENTS_THAT_ONLY_READ:
        return False
    return event.name == "SubagentStart" or _could_have_written(event)


def _subagent_is_at_work(event: Event) -> bool:
    tasks = event.payload.get("background_tasks")
    return isinstance(tasks, list) and any(
        isinstance(task, dict)
        and (task.get("type"), task.get("status")) == ("subagent", "running")
        and task.get("agent_type") not in AGENTS_THAT_ONLY_READ
        for task in tasks
    )


def _could_have_written(event: Event) -> bool:
    """A subagent that only read must not answer for what others changed meanwhile."""
    names = [f'"{tool}"'.encode() for tool in TOOLS_THAT_WRITE]
    try:
        with open(event.text("agent_transcript_path"), "rb") as transcript:
            calls = (row for row in transcript if b'"tool_use"' in row)
            return any(name in row for row in calls for name in names)
    except (OSError, ValueError):
        return True
