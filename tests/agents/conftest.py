"""Sends a call to the registered commands in each agent's own words, and reads the answer."""

import json
import subprocess
from dataclasses import dataclass

import pytest

from hookkit.agents.claude.registration import registered_in
from tests.support import captured_payload

CURSOR_EVENTS = {
    "PreToolUse": "preToolUse",
    "PostToolUse": "postToolUse",
    "UserPromptSubmit": "beforeSubmitPrompt",
    "Stop": "stop",
    "SessionStart": "sessionStart",
}
GEMINI_EVENTS = {
    "PreToolUse": "BeforeTool",
    "PostToolUse": "AfterTool",
    "UserPromptSubmit": "BeforeAgent",
    "Stop": "AfterAgent",
}
# Where each agent looks for a refusal and for its reason.
REFUSALS = {
    "codex": ("hookSpecificOutput", "permissionDecision", "permissionDecisionReason"),
    "vscode": ("hookSpecificOutput", "permissionDecision", "permissionDecisionReason"),
    "copilot": ("", "permissionDecision", "permissionDecisionReason"),
    "gemini": ("", "decision", "reason"),
    "cursor": ("", "permission", "user_message"),
}


@dataclass
class Said:
    code: int
    output: dict
    stderr: str

    @property
    def nested(self):
        return self.output.get("hookSpecificOutput", {})


@dataclass
class Agent:
    name: str
    sandbox: object

    def send(self, event, **fields):
        """To every handler of the event, as an agent that ignores matchers would."""
        project = str(self.sandbox.project)
        payload = {"hook_event_name": event, "session_id": "s", "cwd": project, **fields}
        if self.name == "cursor":
            del payload["cwd"]
            payload["hook_event_name"] = CURSOR_EVENTS.get(event, event)
            payload |= {"cursor_version": "1", "conversation_id": "s", "workspace_roots": [project]}
        elif self.name == "gemini":
            payload["hook_event_name"] = GEMINI_EVENTS.get(event, event)
        if self.name != "cursor":
            payload["turn_id" if self.name == "codex" else "timestamp"] = "1"
        if "tool_name" in fields and self.name in ("codex", "cursor", "vscode"):
            payload["tool_use_id"] = "call-1"
        return self.send_raw(event, payload)

    def send_raw(self, event, payload):
        entries = list(registered_in(self.sandbox.project))
        known = event if any(entry.event == event for entry in entries) else "PreToolUse"
        commands, text = [e.command for e in entries if e.event == known], json.dumps(payload)
        if self.name == "cursor":  # one of its two ways
            commands, text = [f"{command} <<'END'\n{text}\nEND" for command in commands], ""
        place = {"cwd": self.sandbox.project, "env": self.sandbox.env}
        runs = [
            subprocess.run(
                ["sh", "-c", command], input=text, capture_output=True, text=True, **place
            )
            for command in commands
        ]
        return [
            Said(run.returncode, json.loads(run.stdout or "{}"), run.stderr)
            for run in runs
            if run.returncode or run.stdout or run.stderr
        ]

    def replay(self, name):
        """A payload that the real client sent."""
        text = json.dumps(captured_payload(f"agents/{self.name}/{name}"))
        payload = json.loads(text.replace("/home/dev/shop", str(self.sandbox.project)))
        events = {own: event for event, own in GEMINI_EVENTS.items()}
        event = payload["hook_event_name"]
        return self.send_raw(events.get(event, event), payload)

    def refusal(self, tool, tool_input, **fields):
        """The reason for a refusal or a question, or "" when nothing is said at all."""
        answers = self.send("PreToolUse", tool_name=tool, tool_input=tool_input, **fields)
        if not answers:
            return ""
        holder, decision, reason = REFUSALS[self.name]
        output = answers[0].output[holder] if holder else answers[0].output
        if answers[0].nested.get("permissionDecision") == "ask":
            return answers[0].nested["permissionDecisionReason"]
        assert output[decision] == "deny", answers
        return output[reason]


@pytest.fixture
def sandbox(make_sandbox):
    sandbox = make_sandbox("standard", extra_hooks=["secret-scan"])
    sandbox.write(".gitignore", ".env\n")
    sandbox.write(".env", "DATABASE_PASSWORD=quiet-otter-lamp-93\n")
    sandbox.write("src/app.py", 'print("hi")\nPASSWORD = None\n')
    sandbox.commit_all()
    return sandbox


@pytest.fixture
def under(sandbox):
    def under(name):
        if name in ("codex", "vscode"):
            del sandbox.env["CLAUDE_PROJECT_DIR"]
        if name == "copilot":
            sandbox.env["COPILOT_CLI"] = "1"
        return Agent(name, sandbox)

    return under
