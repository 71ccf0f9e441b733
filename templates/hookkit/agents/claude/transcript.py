"""A session's transcript, read from its end, so that its length costs nothing."""

from __future__ import annotations

import mmap
import os

from hookkit.system import fastjson

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

    from hookkit.system.fastjson import Json

EDIT_TOOLS = ("Edit", "Write", "NotebookEdit")
NOTIFICATION = "<task-notification>"
# Most bytes are in other kinds of row, which need no parsing.
_ROW_MARKS = (b'"user"', b'"assistant"', b"compact_boundary", NOTIFICATION.encode())


class ToolCall:
    """A call that was run, with how it ended."""

    def __init__(self, use: Json, result: Json, row: Json, task_end: str | None) -> None:
        self.tool = str(use.get("name"))
        self.input = as_object(use.get("input"))
        self.output = text_of(result.get("content"))
        self.details = as_object(row.get("toolUseResult"))
        self.cwd = str(row.get("cwd") or "")
        self.failed = bool(result.get("is_error") or self.details.get("interrupted"))
        in_background = self.details.get("backgroundTaskId") or self.input.get("run_in_background")
        self.unfinished = bool(in_background) and task_end is None and not self.failed
        if task_end is not None:
            self.failed = "<status>completed<" not in task_end or (
                "(exit code " in task_end and "(exit code 0)" not in task_end
            )


def as_object(value: object) -> Json:
    return value if isinstance(value, dict) else {}


def objects_in(value: object) -> list[Json]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def text_of(content: object) -> str:
    if isinstance(content, str):
        return content
    return "\n".join(str(block.get("text", "")) for block in objects_in(content))


def starts_turn(row: Json) -> bool:
    """Whether the row is a prompt. Hook feedback and a task's notification continue a turn."""
    content = _content(row)
    if row.get("type") != "user" or row.get("isCompactSummary") or row.get("isSidechain"):
        return False
    if not content or any(block.get("type") == "tool_result" for block in objects_in(content)):
        return False
    is_prompt = "turnOrigin" in row or not row.get("isMeta")
    return is_prompt and not text_of(content).startswith(NOTIFICATION)


def is_compaction(row: Json) -> bool:
    return row.get("subtype") == "compact_boundary"


def calls_backwards(path: str, until: Callable[[Json], bool], max_bytes: int) -> Iterator[ToolCall]:
    """The calls that ran, subagents' included, the last first. Raises OSError without a file."""
    results: dict[str, tuple[Json, Json]] = {}
    task_ends: dict[str, str] = {}
    for row in _rows_backwards(path, max_bytes):
        if until(row):
            return
        notice = text_of(as_object(row.get("attachment")).get("prompt") or _content(row))
        if notice.startswith(NOTIFICATION) and "<status>" in notice:
            task_ends[notice.partition("<tool-use-id>")[2].partition("<")[0]] = notice
        for block in reversed(objects_in(_content(row))):
            if block.get("type") == "tool_result" and "toolDenialKind" not in row:
                results[str(block.get("tool_use_id"))] = block, row
            elif block.get("type") == "tool_use" and (key := str(block.get("id"))) in results:
                call = ToolCall(block, *results.pop(key), task_ends.get(key))
                yield from _calls_of_subagent(call, path, max_bytes)
                yield call


def _calls_of_subagent(call: ToolCall, path: str, max_bytes: int) -> Iterator[ToolCall]:
    agent = str(call.details.get("agentId", ""))
    own_file = os.path.join(path.removesuffix(".jsonl"), "subagents", f"agent-{agent}.jsonl")
    if call.tool == "Agent" and agent.isalnum() and os.path.isfile(own_file):
        yield from calls_backwards(own_file, lambda row: False, max_bytes)


def _content(row: Json) -> Any:
    is_message = row.get("type") in ("user", "assistant")
    return as_object(row.get("message")).get("content") if is_message else None


def _rows_backwards(path: str, max_bytes: int) -> Iterator[Json]:
    if not os.path.isfile(path):
        raise FileNotFoundError(path)
    with open(path, "rb") as file:
        if not os.fstat(file.fileno()).st_size:
            return
        data = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    with data:
        end = len(data)
        earliest = max(0, end - max_bytes)
        while end > earliest:
            start = max(earliest, data.rfind(b"\n", earliest, end) + 1)
            line, end = data[start:end].strip(), start - 1
            # The last line may be half written, and the first cut off by the limit.
            if line.endswith(b"}") and any(mark in line for mark in _ROW_MARKS):
                try:
                    yield as_object(fastjson.loads(line))
                except ValueError:
                    continue
