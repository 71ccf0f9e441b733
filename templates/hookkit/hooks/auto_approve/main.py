"""Approves what is proven read-only. Silence leaves the normal prompt in place."""

from __future__ import annotations

from hookkit.core.call import Event
from hookkit.core.reply import Reply, approve
from hookkit.hooks.auto_approve.policy import DEFAULTS
from hookkit.hooks.auto_approve.readable_area import ReadableArea
from hookkit.hooks.auto_approve.restrictions import Restrictions

ESCALATIONS = ("run_in_background", "dangerouslyDisableSandbox")


def handle(event: Event) -> Reply | None:
    settings = event.settings(DEFAULTS)
    restrictions = Restrictions(event, settings["never"])
    if restrictions.cover_the_call() or any(event.input.get(flag) for flag in ESCALATIONS):
        return None
    area = ReadableArea(event.project, settings["max_files_searched"], restrictions)
    if event.tool == "Bash":
        from hookkit.hooks.auto_approve.commands import only_reads

        is_proven = only_reads(event, area, restrictions)
    else:
        is_proven = _tool_only_reads(event, area)
    return approve("auto-approve.read-only") if is_proven else None


def _tool_only_reads(event: Event, area: ReadableArea) -> bool:
    path = event.input.get("file_path") if event.tool == "Read" else event.input.get("path") or "."
    if not isinstance(path, str) or not path or path.startswith("~") or path != path.strip():
        return False
    if event.tool == "Glob":
        pattern = str(event.input.get("pattern"))
        leaves = any(f",{pattern}".replace("{", ",").count(f",{mark}") for mark in "/~\\")
        return not (leaves or ".." in pattern or ":" in pattern) and area.holds(path, event.cwd)
    if event.tool == "Grep":
        return area.may_search(path, event.cwd)
    return event.tool == "Read" and area.holds(path, event.cwd)
