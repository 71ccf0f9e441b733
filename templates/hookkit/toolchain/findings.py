"""Picking single findings out of a tool's output."""

from __future__ import annotations

import os

from hookkit.toolchain.tool import Tool

# What most linters print: file:line:column: message
USUAL_PATTERN = r"(?P<file>\S.*?):(?P<line>\d+):(\d+:)?\s*(?P<message>.+)"
MAX_LINE_CHARS = 600


class Diagnostic:
    def __init__(self, file: str, line: int, message: str, *, fatal: bool = False) -> None:
        self.file = file  # as the tool wrote it
        self.line = line
        self.message = message
        self.fatal = fatal  # the file does not compile, so this cannot be an old warning


def parse_findings(tool: Tool, output: str) -> list[Diagnostic]:
    """A pattern with a `file` group and no `message` heads the findings that follow it."""
    sources = tool.spec.get("finding") or ([USUAL_PATTERN] if tool.job == "lint" else [])
    if not sources or not output.strip():
        return []
    import re

    patterns = [re.compile(source) for source in sources]
    findings: dict[object, Diagnostic] = {}
    heading = ""
    for line in output.split("\n"):
        matches = (pattern.match(line[:MAX_LINE_CHARS]) for pattern in patterns)
        if (match := next(filter(None, matches), None)) is None:
            continue
        groups = match.groupdict("")
        if "message" not in groups:
            heading = groups["file"]
            continue
        message = " ".join([*groups["message"].split(), *groups.get("rule", "").split()])
        file, number = groups.get("file", heading), int(groups.get("line") or 0)
        findings[heading, line] = Diagnostic(file, number, message, fatal=bool(groups.get("fatal")))
    return list(findings.values())


def locate(tool: Tool, name: str) -> str | None:
    """The file that a tool means. Cargo, for one, counts from the workspace above."""
    paths = (os.path.join(folder, name) for folder in tool.tree.upwards(tool.cwd))
    return next((os.path.realpath(path) for path in paths if os.path.isfile(path)), None)
