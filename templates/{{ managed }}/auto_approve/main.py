"""Approves what is proven read-only. Silence leaves the normal prompt in place."""

from __future__ import annotations

from auto_approve.policy import DEFAULTS
from auto_approve.territory import Territory
from auto_approve.wishes import Wishes
from hookkit.event import Event
from hookkit.reply import Reply, approve

ESCALATIONS = ("run_in_background", "dangerouslyDisableSandbox")


def handle(event: Event) -> Reply | None:
    settings = event.settings(DEFAULTS)
    wishes = Wishes(event, settings["never"])
    if wishes.cover_the_call() or any(event.input.get(flag) for flag in ESCALATIONS):
        return None
    territory = Territory(event.project, settings["max_files_searched"], wishes)
    if event.tool == "Bash":
        from auto_approve.commands import only_reads

        is_proven = only_reads(event, territory, wishes)
    else:
        is_proven = _tool_only_reads(event, territory)
    return approve("auto-approve.read-only") if is_proven else None


def _tool_only_reads(event: Event, territory: Territory) -> bool:
    path = event.input.get("file_path") if event.tool == "Read" else event.input.get("path") or "."
    if not isinstance(path, str) or not path or path.startswith("~") or path != path.strip():
        return False
    if event.tool == "Glob":
        pattern = str(event.input.get("pattern"))
        leaves = any(f",{pattern}".replace("{", ",").count(f",{mark}") for mark in "/~\\")
        return not (leaves or ".." in pattern or ":" in pattern) and territory.holds(
            path, event.cwd
        )
    if event.tool == "Grep":
        return territory.may_search(path, event.cwd)
    return event.tool == "Read" and territory.holds(path, event.cwd)
