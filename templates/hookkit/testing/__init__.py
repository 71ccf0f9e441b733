"""Tests for hooks: runs the commands in settings.json, in a throwaway copy of the set-up."""

from __future__ import annotations

import json
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
import uuid
from collections.abc import Callable
from pathlib import Path
from typing import Any

import hookkit
from hookkit.agents.claude.calls import MATCHED_FIELDS
from hookkit.agents.claude.matcher import matches
from hookkit.agents.claude.registration import Registration, registrations
from hookkit.loader import COMPILED_VARIABLE
from hookkit.policy import LOCK_FILE, POLICY_FILE
from hookkit.policy.loading import make_lock

Json = dict[str, Any]
_USER = "" if sys.platform == "win32" else os.getuid()
SHARED_CODE = Path(tempfile.gettempdir(), f"claude-hooks-tests{_USER}")


class Answer:
    """A hook's output, read as Claude Code reads it."""

    def __init__(self, finished: subprocess.CompletedProcess[bytes]) -> None:
        self.code = finished.returncode
        self.stdout = finished.stdout.decode(errors="replace")
        self.stderr = finished.stderr.decode(errors="replace")
        self.output: Json = json.loads(self.stdout) if self.stdout else {}
        specific = self.output.get("hookSpecificOutput", {})
        self.context: str = specific.get("additionalContext", "")
        self.notice: str = self.output.get("systemMessage", "")
        self.new_input: Json | None = specific.get("updatedInput")
        self.reason: str = (
            specific.get("permissionDecisionReason")
            or specific.get("decision", {}).get("message")
            or self.output.get("reason")
            or self.stderr
        )
        # One of: pass, deny, ask, allow, block, error.
        self.decision: str = (
            specific.get("permissionDecision")
            or specific.get("decision", {}).get("behavior")
            or self.output.get("decision")
            or {0: "pass", 2: "deny"}.get(self.code, "error")
        )

    @property
    def silent(self) -> bool:
        return (self.code, self.stdout, self.stderr) == (0, "", "")

    def __repr__(self) -> str:
        return f"Answer(code={self.code}, stdout={self.stdout!r}, stderr={self.stderr!r})"


class Sandbox:
    """A repo's hooks and settings, without its policy, under a path with a space."""

    def __init__(self, installed: Path, scratch: Path) -> None:
        self.home = scratch.resolve() / "home"
        self.project = self.home / "my project"
        self.session = str(uuid.uuid4())
        claude = self.project / ".claude"
        shutil.copytree(
            installed / ".claude/hooks", claude / "hooks", ignore_dangling_symlinks=True
        )
        shutil.copyfile(installed / ".claude/settings.json", claude / "settings.json")
        (self.project / "src").mkdir()
        kept = ("PATH", "SYSTEMROOT", "PATHEXT", "TEMP", "TMP")
        self.env = {name: os.environ[name] for name in kept if name in os.environ} | {
            "HOME": str(self.home),
            "USERPROFILE": str(self.home),
            "GIT_CONFIG_NOSYSTEM": "1",
            "CLAUDE_PROJECT_DIR": str(self.project),
            "CLAUDE_CODE_SESSION_ID": self.session,
            "CLAUDE_HOOKS_PYTHON": sys.executable,
            COMPILED_VARIABLE: str(SHARED_CODE),
        }

    def write(self, name: str, text: str) -> Path:
        path = self.project / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode())
        return path

    def git(self, *args: str) -> str:
        argv = ["git", "-c", "user.name=test", "-c", "user.email=test@example.com", *args]
        options: Json = {"cwd": self.project, "env": self.env, "capture_output": True}
        return str(subprocess.run(argv, check=True, encoding="utf-8", **options).stdout)

    def commit_all(self) -> None:
        if not (self.project / ".git").exists():
            self.git("-c", "init.defaultBranch=main", "init", "-q")
        self.git("add", "-A")
        self.git("commit", "-q", "--allow-empty", "-m", "work")

    def set_policy(self, policy: Json) -> None:
        """Put a policy in force on any Python, as if `claude-hooks sync` had compiled it."""
        text = "".join(f"{_toml(key)} = {_toml(value)}\n" for key, value in policy.items())
        source = self.write(POLICY_FILE, text).read_bytes()
        self.write(LOCK_FILE, json.dumps(make_lock(source, policy)))

    def edit_settings(self, change: Callable[[Json], object]) -> None:
        settings = json.loads((self.project / ".claude/settings.json").read_bytes())
        change(settings)
        self.write(".claude/settings.json", json.dumps(settings))

    def log(self, name: str = "calls") -> list[Json]:
        path = self.project / f".claude/logs/{name}.jsonl"
        lines = path.read_bytes().splitlines() if path.exists() else []
        return [json.loads(line) for line in lines]

    def payload(self, event: str, **fields: Any) -> Json:
        """The fields that Claude Code sends with every event, and the given ones."""
        return {
            "session_id": self.session,
            "transcript_path": str(self.home / "transcript.jsonl"),
            "cwd": str(self.project),
            "permission_mode": "default",
            "hook_event_name": event,
            **({"tool_use_id": f"toolu_{uuid.uuid4().hex}"} if "tool_name" in fields else {}),
            **fields,
        }

    def handlers(self, event: str, subject: str | None = None) -> list[Registration]:
        """The command handlers that the client would start. `subject` is what matchers see."""
        settings = json.loads((self.project / ".claude/settings.json").read_bytes())
        return [
            entry
            for entry in registrations({} if settings.get("disableAllHooks") else settings)
            if entry.event == event
            and entry.command
            and (subject is None or matches(entry.matcher, subject))
        ]

    def registered_command(self, hook: str, event: str, subject: str | None = None) -> str:
        """The command that starts a hook, and with it any that share its process."""
        return self._handler_of(hook, event, subject).command

    def _handler_of(self, hook: str, event: str, subject: str | None) -> Registration:
        for entry in self.handlers(event, subject):
            if hook in entry.hooks:
                return entry
        raise AssertionError(f"settings.json does not run {hook} on {event} {subject or ''}")

    def run(self, command: str, stdin: bytes, cwd: str | Path | None = None) -> Answer:
        """In `sh`, or as the client does on Windows without Git Bash."""
        shells = [shutil.which("sh", path=self.env.get("PATH"))]
        shells += map(shutil.which, ("sh", "/bin/sh", "pwsh", "powershell"))
        shell = next(filter(None, shells), "sh")
        argv = [shell, *([] if Path(shell).stem == "sh" else ["-NoProfile"]), "-c", command]
        options: Json = {"cwd": cwd or self.project, "env": self.env, "capture_output": True}
        if sys.platform == "win32":
            options["creationflags"] = subprocess.CREATE_NO_WINDOW
        return Answer(subprocess.run(argv, input=stdin, check=False, **options))

    def fire(self, hook: str, event: str, **fields: Any) -> Answer:
        """Send an event to one hook alone, from the folder that `cwd` names."""
        handler = self._handler_of(hook, event, _subject(fields))
        skipped = [name for name in handler.hooks if name != hook]
        if event == "SessionStart":  # the guard says nothing here, and others ask whether it is on
            skipped = [name for name in skipped if name != "guard"]
        skipped += self.env.get("CLAUDE_HOOKS_SKIP", "").split()
        before = self.env
        self.env = before | ({"CLAUDE_HOOKS_SKIP": ",".join(skipped)} if skipped else {})
        try:
            return self._send(handler.command, self.payload(event, **fields))
        finally:
            self.env = before

    def fire_all(self, event: str, **fields: Any) -> list[Answer]:
        """Send an event to all of its handlers, as the client does, but one after the other."""
        payload = self.payload(event, **fields)
        commands = dict.fromkeys(entry.command for entry in self.handlers(event, _subject(fields)))
        return [self._send(command, payload) for command in commands]

    def _send(self, command: str, payload: Json) -> Answer:
        return self.run(command, json.dumps(payload, default=str).encode(), payload["cwd"])


def _toml(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_toml(k)} = {_toml(v)}" for k, v in value.items()) + "}"
    if isinstance(value, (list, tuple)):
        return "[" + ", ".join(map(_toml, value)) + "]"
    return json.dumps(value, ensure_ascii=False)


def _subject(fields: Json) -> str | None:
    return next((fields[name] for name in MATCHED_FIELDS if name in fields), None)


class HookTest(unittest.TestCase):
    """Set `hook` to the hook's id. Each test gets a new `sandbox`."""

    hook = ""

    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory(prefix="hook-test-")
        self.addCleanup(scratch.cleanup)
        self.sandbox = Sandbox(Path(hookkit.__file__).absolute().parents[3], Path(scratch.name))
        self.project = self.sandbox.project

    def fire(self, event: str, **fields: Any) -> Answer:
        return self.sandbox.fire(self.hook, event, **fields)

    def before_tool(self, tool: str, tool_input: Json, **fields: Any) -> Answer:
        return self.fire("PreToolUse", tool_name=tool, tool_input=tool_input, **fields)

    def after_tool(self, tool: str, tool_input: Json, **fields: Any) -> Answer:
        fields = {"tool_response": {}, "duration_ms": 5, **fields}
        return self.fire("PostToolUse", tool_name=tool, tool_input=tool_input, **fields)

    def stop(self, message: str = "Done.", **fields: Any) -> Answer:
        fields = {"stop_hook_active": False, "background_tasks": [], "session_crons": [], **fields}
        return self.fire("Stop", last_assistant_message=message, **fields)

    def assert_silent(self, answer: Answer) -> None:
        self.assertTrue(answer.silent, answer)
