import json
import os
import shutil
import sys

import pytest

from scaffold.doctor.diagnosis import diagnose
from tests.support import run_cli

SUFFIXES = {"sh": "sh", "bash": "sh", "python3": "py", "node": "js"}
PROGRAMS = ("sh", "bash", "node", "jq", "cat", "grep", "touch", "npm", "uv", "env", "dirname")
GUARD = """\
input=$(cat)
case "$input" in
  *secret.txt*) echo "Blocked: secret.txt is protected" >&2; exit 2 ;;
esac
exit 0
"""


class Patient:
    """A repo for doctor, on a machine that has only the programs in `bin`."""

    def __init__(self, scratch):
        self.root, self.home, self.bin = scratch / "my repo", scratch / "home", scratch / "bin"
        for folder in (self.root, self.home, self.bin):
            folder.mkdir()
        self.settings = self.root / ".claude/settings.json"
        (self.bin / "git").symlink_to(shutil.which("git"))
        (self.bin / "python3").symlink_to(sys.executable)
        for name in PROGRAMS:
            self.install(name)

    def install(self, program, body=None):
        """By default a stand-in that leaves a mark, since doctor must never start it."""
        self.write(self.bin / program, f"#!/bin/sh\n{body or f': > {self.home}/started'}\n")

    def write(self, name, text, mode=0o755):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode())
        path.chmod(mode)
        return path

    def hook(self, code=GUARD, interpreter="sh", event="PreToolUse", matcher=..., **fields):
        """Register a script as a sound set-up would. A field given as None is left out."""
        name = f".claude/hooks/hook.{SUFFIXES[interpreter]}"
        self.script = self.write(name, f"#!/usr/bin/env {interpreter}\n{code}")
        handler = {"type": "command", "command": f'"$CLAUDE_PROJECT_DIR"/{name}', "timeout": 10}
        handler |= {"onFailure": "block"} if event.lower() == "pretooluse" else {}
        handler = {key: value for key, value in (handler | fields).items() if value is not None}
        if matcher is ...:
            matcher = "Bash" if "Tool" in event or "Permission" in event else None
        group = ({} if matcher is None else {"matcher": matcher}) | {"hooks": [handler]}
        self.write(
            self.settings,
            json.dumps({"hooks": {event: [group]}}, indent=2, ensure_ascii=False) + "\n",
            0o644,
        )
        return self

    def findings(self, folder=""):
        found = diagnose(self.root / folder).findings
        assert not (self.home / "started").exists()
        return found

    def faults(self):
        """The ids of errors and warnings."""
        return sorted({found.id for found in self.findings() if found.severity != "note"})

    def notes(self):
        return sorted({found.id for found in self.findings() if found.severity == "note"})

    def doctor(self, *flags):
        return run_cli("doctor", self.root, *flags)


@pytest.fixture
def patient(tmp_path, monkeypatch):
    made = Patient(tmp_path)
    monkeypatch.setenv("HOME", os.fspath(made.home))
    monkeypatch.setenv("PATH", os.fspath(made.bin))
    return made
