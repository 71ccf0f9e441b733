"""A sandbox that is driven the way a turn drives the stack hooks."""

import json
import os
from pathlib import Path

from tests.support import TOOLS, unavailable

STACKS = ["go", "javascript", "python", "rust", "shell"]
INSTALLED = TOOLS.resolve() / "stacks"


class Workspace:
    def __init__(self, sandbox):
        self.sandbox = sandbox
        self.root = sandbox.project

    def add(self, files, under="."):
        for name, text in files.items():
            self.sandbox.write(f"{under}/{name}", text)

    def read(self, name):
        return (self.root / name).read_bytes().decode()

    def script(self, name, body):
        self.sandbox.write(name, f"#!/bin/sh\n{body}\n").chmod(0o755)

    def edit_fields(self, name, text):
        """Writes a file, and returns what Claude Code then tells the hooks."""
        path = self.root / name
        before = self.read(name).replace("\r\n", "\n") if path.exists() else None
        self.sandbox.write(name, text)
        return {
            "tool_name": "Write",
            "tool_input": {"file_path": str(path), "content": text},
            "tool_response": {"type": "update" if before else "create", "originalFile": before},
        }

    def edit(self, hook, name, text, **fields):
        return self.sandbox.fire(hook, "PostToolUse", **self.edit_fields(name, text), **fields)

    def format_and_lint(self, name, text):
        """Through the one handler that runs both."""
        call = self.sandbox.payload("PostToolUse", **self.edit_fields(name, text))
        command = self.sandbox.registered_command("lint", "PostToolUse", "Write")
        return self.sandbox.run(command, json.dumps(call).encode())

    def prompt(self, prompt="Go on", **fields):
        answer = self.sandbox.fire("stop-gate", "UserPromptSubmit", prompt=prompt, **fields)
        assert answer.silent, answer

    def stop(self, **fields):
        return self.sandbox.fire("stop-gate", "Stop", **fields)

    def use_real_tools(self):
        """Python's and Node's become the project's own. The others are on PATH."""
        if not (INSTALLED / "native.installed").exists():
            unavailable("the stacks' tools are missing: run .ci/install-stack-tools .tools")
        (self.root / ".venv").symlink_to(INSTALLED / "python")
        (self.root / "node_modules").symlink_to(INSTALLED / "node/node_modules")
        self.add({".gitignore": ".venv\nnode_modules\ntarget/\n"})
        self.sandbox.env.update(
            PATH=os.pathsep.join([str(INSTALLED / "native/bin"), os.environ["PATH"]]),
            RUSTUP_HOME=os.environ.get("RUSTUP_HOME", str(Path.home() / ".rustup")),
            GOCACHE=str(INSTALLED / "go-cache"),
            CGO_ENABLED="0",
        )
        return self
