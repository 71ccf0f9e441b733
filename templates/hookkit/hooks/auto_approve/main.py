"""Approves what is proven read-only. Silence leaves the normal prompt in place."""

from __future__ import annotations

from hookkit.core.call import Call
from hookkit.core.reply import Reply, approve
from hookkit.core.tool_use import LIST, READ, SEARCH, SHELL
from hookkit.hooks.auto_approve.policy import Settings
from hookkit.hooks.auto_approve.readable_area import ReadableArea
from hookkit.hooks.auto_approve.restrictions import Restrictions


def handle(call: Call) -> Reply | None:
    settings = call.settings(Settings)
    restrictions = Restrictions(call, settings.never)
    if restrictions.cover_the_call() or call.tool.in_background or call.tool.leaves_sandbox:
        return None
    area = ReadableArea(call.project, settings.max_files_searched, restrictions)
    if call.tool.kind == SHELL and call.tool.dialect == "sh":
        from hookkit.hooks.auto_approve.commands import only_reads

        is_proven = only_reads(call, area, restrictions)
    else:
        is_proven = _tool_only_reads(call, area)
    return approve("auto-approve.read-only") if is_proven else None


def _tool_only_reads(call: Call, area: ReadableArea) -> bool:
    tool = call.tool
    path = tool.files[0].path if len(tool.files) == 1 else ""
    if not path or path.startswith("~") or path != path.strip():
        return False
    if tool.kind == LIST and tool.query:
        pattern = tool.query.pattern
        leaves = any(f",{pattern}".replace("{", ",").count(f",{mark}") for mark in "/~\\")
        return not (leaves or ".." in pattern or ":" in pattern) and area.holds(path, call.cwd)
    if tool.kind == SEARCH:
        return area.may_search(path, call.cwd)
    return tool.kind == READ and area.holds(path, call.cwd)
