"""The edit that a PostToolUse event tells of."""

from __future__ import annotations

import os

from hookkit.toolchain import installed_stacks
from hookkit.toolchain.languages import may_have_tools

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookkit.core.call import Event
    from hookkit.system.state import Store


def edit_of(event: Event) -> Edit | None:
    """None for a file outside the project, or of a kind that no tool handles."""
    if not os.path.isfile(event.file):
        return None
    path = os.path.realpath(event.file)
    if not may_have_tools(path, installed_stacks(), event.policy):
        return None
    root = event.project_of(path)
    return Edit(event, root, path) if path.startswith(os.path.join(root, "")) else None


def digest(content: str | bytes) -> str:
    """Tells one text from another. An edit takes several of the whole file, so it must be quick."""
    from zlib import adler32, crc32

    data = content.encode("utf-8", "replace") if isinstance(content, str) else content
    return f"{crc32(data):08x}{adler32(data):08x}"


class Edit:
    def __init__(self, event: Event, root: str, path: str) -> None:
        from hookkit.toolchain.project import Project

        self.event = event
        self.path = path
        self.project = Project(root, installed_stacks(), event.policy)
        self.name = self.project.tree.relative(path)

    def store(self, purpose: str) -> Store:
        """This session's notes on this file. Holding it is the lock on the file."""
        from hookkit.system.state import session_store

        return session_store(self.event, f"{purpose}-{digest(self.path)}")

    def text_before(self) -> str | None:
        """The file before the edit, as plain text. None for a new file."""
        from hookkit.system.process import git
        from hookkit.toolchain.tree import plain_text

        response = self.event.payload.get("tool_response")
        response = response if isinstance(response, dict) else {}
        if response.get("type") == "create":
            return None
        original = response.get("originalFile")
        if not isinstance(original, str):
            original = git(self.project.tree.root, "cat-file", "blob", f"HEAD:./{self.name}")
        return None if original is None else plain_text(original.encode("utf-8", "replace"))
