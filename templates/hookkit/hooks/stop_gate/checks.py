"""Runs the linters, type checkers and tests that a set of changed files calls for."""

from __future__ import annotations

import os

from hookkit.core.call import Call
from hookkit.hooks.stop_gate.policy import Settings
from hookkit.system.fastjson import Json
from hookkit.system.hints import Iterable, Iterator
from hookkit.toolchain.earlier.span import Span
from hookkit.toolchain.edit import digest
from hookkit.toolchain.linting import lint
from hookkit.toolchain.reports import turn_to_test
from hookkit.toolchain.runner import PASSED, Outcome, run_on_files
from hookkit.toolchain.tool import Tool
from hookkit.toolchain.tree import MAX_FILE_BYTES, plain_text, read_file

RENAMES_TRIED = 10


class Checks:
    def __init__(self, call: Call, settings: Settings, span: Span) -> None:
        self._call = call
        self._settings = settings
        self._span = span
        self._changed = span.paths
        self._passed: list[str] = []
        self._jobs: dict[str, bool] = {}

    def run(self, passed_before: Iterable[str]) -> Iterator[Outcome]:
        """The quick ones first. What has passed on this very tree is left out."""
        state, known = self._span.state_of(self._span.now), set(passed_before)
        for tool, files in self._plan():
            self._jobs.setdefault(tool.job, True)
            check = f"{tool.identity} {files if tool.job == 'lint' else ''}"
            if digest(state + check) not in known:
                outcomes = self._run(tool, files)
                if all(outcome.kind == PASSED for outcome in outcomes):
                    self._passed.append(check)
                else:
                    self._jobs[tool.job] = False
                yield from outcomes

    def passes(self) -> list[str]:
        """A mark for each check that passed, good for the tree as it is now."""
        state = self._span.state_of(self._span.now)
        return [digest(state + check) for check in self._passed]

    def jobs_passed(self) -> set[str]:
        return {job for job, has_passed in self._jobs.items() if has_passed}

    def _plan(self) -> Iterable[tuple[Tool, list[str]]]:
        plan: dict[str, tuple[Tool, list[str]]] = {}
        for job in ("lint", "types", "test"):
            paths = self._to_lint() if job == "lint" else self._changed
            # Files of one kind in one folder have the same type checker and tests.
            kinds = {(os.path.dirname(p), os.path.splitext(p)[1] or p): p for p in paths}
            for path in paths if job == "lint" else kinds.values():
                for tool in self._span.project.tools_for(path, job):
                    if os.path.isdir(tool.cwd):
                        plan.setdefault(tool.identity, (tool, []))[1].append(path)
        return plan.values()

    def _to_lint(self) -> list[str]:
        if not self._settings.lint:
            return []
        paths = self._span.written()
        files = (path for path in paths if os.path.isfile(path) and not os.path.islink(path))
        return [path for path in files if os.path.getsize(path) <= MAX_FILE_BYTES]

    def _run(self, tool: Tool, files: list[str]) -> list[Outcome]:
        seconds = self._settings.seconds
        if tool.job == "lint":
            return list(lint(tool, files, self._baseline_of, self._call.deadline_within(seconds)))
        if tool.job == "types":
            return [run_on_files(tool, [], self._call.deadline_within(seconds))]
        with turn_to_test(self._call, tool):
            return [run_on_files(tool, [], self._call.deadline_within(seconds))]

    def _baseline_of(self, path: str) -> Json:
        text = self._span.text_then(path)
        return {"text": self._text_before_rename(path) if text is None else text}

    def _text_before_rename(self, path: str) -> str | None:
        """The text of a file that has gone and was much like this one."""
        name, suffix = os.path.basename(path), os.path.splitext(path)[1]
        gone = [old for old in self._changed if old.endswith(suffix) and not os.path.exists(old)]
        gone.sort(key=lambda old: os.path.basename(old) != name)
        lines = set(plain_text(read_file(path) or b"").split("\n"))
        for text in filter(None, map(self._span.text_then, gone[:RENAMES_TRIED])):
            if 2 * len(lines.intersection(text.split("\n"))) > len(lines):
                return text
        return None
