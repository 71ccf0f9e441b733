"""Writes a transcript in the client's format, for tests."""

from __future__ import annotations

import json
import uuid

from hookkit.testing import Json, Sandbox


class Transcript:
    """Appends to the file that the sandbox's payloads name. It starts with a prompt."""

    def __init__(self, sandbox: Sandbox) -> None:
        self.path = sandbox.home / "transcript.jsonl"
        self._cwd = str(sandbox.project)
        self.prompt()

    def add(self, row: Json) -> None:
        with self.path.open("a", encoding="utf-8") as file:
            print(json.dumps({"cwd": self._cwd, **row}), file=file)

    def prompt(self, text: str = "Carry on", **fields: object) -> None:
        self.add({"type": "user", "message": {"role": "user", "content": text}, **fields})

    def call(
        self, tool: str, tool_input: Json, output: str = "", *, failed: bool = False, **row: object
    ) -> str:
        """Returns the call's id."""
        key = f"toolu_{uuid.uuid4().hex}"
        use = {"type": "tool_use", "id": key, "name": tool, "input": tool_input}
        result = {"type": "tool_result", "tool_use_id": key, "content": output, "is_error": failed}
        self.add({"type": "assistant", "message": {"role": "assistant", "content": [use]}})
        self.add({"type": "user", "message": {"role": "user", "content": [result]}, **row})
        return key

    def bash(self, command: str, output: str = "", *, failed: bool = False) -> None:
        self.call("Bash", {"command": command}, output, failed=failed)

    def edit(self, name: str = "src/app.py") -> None:
        self.call("Edit", {"file_path": f"{self._cwd}/{name}"})
