"""A call as a team's own hook sees it, in Claude Code's terms."""

from __future__ import annotations

from hookkit.core.call import Call
from hookkit.system.fastjson import text_at


class Event:
    def __init__(self, call: Call) -> None:
        self.call = call
        self.name = call.event
        self.session = call.session
        self.cwd = call.cwd
        self.root = call.root
        self.payload = call.payload
        self.tool = call.tool.name
        self.input = call.tool.arguments
        self.command = call.tool.command
        path = text_at(self.input, "file_path", "notebook_path")
        self.file = path and call.absolute(path)
        self.seconds_left = call.seconds_left
        self.tell_user = call.tell_user
        self.tell_user_once = call.tell_user_once

    @property
    def project(self) -> str:
        return self.call.project

    def text(self, key: str) -> str:
        """A text field of the payload, or "" when there is none."""
        return text_at(self.payload, key)
