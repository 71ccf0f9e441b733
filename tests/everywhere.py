"""A person with a scratch home folder, and a repo in it that has no set-up."""

import json
import os
import shutil
import subprocess
import sys

from hookkit.agents.claude.matcher import matches
from hookkit.agents.claude.registration import registrations
from hookkit.loader import COMPILED_VARIABLE
from hookkit.system.state import read_json
from hookkit.testing import SHARED_CODE
from tests.support import git, run_cli


def tree(folder):
    """Every file's bytes, and every empty folder."""
    return {
        path.relative_to(folder).as_posix(): path.is_file() and path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file() or not any(path.iterdir())
    }


class Person:
    def __init__(self, scratch, installed=None):
        self.home = scratch.resolve() / "the home"
        self.project = self.home / "project"
        (self.project / "src").mkdir(parents=True)
        git(self.project, "init", "-q")
        self.settings = self.home / ".claude/settings.json"
        if installed:
            shutil.copytree(installed, self.settings.parent)
        unset = ("XDG_CACHE_HOME", "XDG_STATE_HOME", "LOCALAPPDATA", "CLAUDE_CONFIG_DIR")
        self.env = dict.fromkeys(unset, "") | {
            "HOME": str(self.home),
            "CLAUDE_HOOKS_PYTHON": sys.executable,
            COMPILED_VARIABLE: str(SHARED_CODE),
        }

    def use_config(self, folder):
        folder.mkdir()
        self.settings, self.env["CLAUDE_CONFIG_DIR"] = folder / "settings.json", str(folder)

    def cli(self, *args, code=0):
        done = run_cli(*args, cwd=self.home, env=self.env)
        assert done.returncode == code, done.stdout + done.stderr
        return done

    def write(self, name, text):
        path = self.project / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode())
        return path

    def commit(self):
        git(self.project, "add", "-A")
        git(self.project, "commit", "-qm", "work")

    def fire(self, event, start=None, **fields):
        """The answers of the handlers that the client loads in the folder `start`."""
        start = start or self.project
        payload = {"session_id": "s", "cwd": str(start), "hook_event_name": event, **fields}
        env = os.environ | self.env | {"CLAUDE_PROJECT_DIR": str(start)}
        subject = fields.get("tool_name") or fields.get("source")
        answers = []
        for file in dict.fromkeys([self.settings, start / ".claude/settings.json"]):
            for entry in registrations(read_json(str(file))):
                if entry.event == event and (not subject or matches(entry.matcher, subject)):
                    options = {"cwd": start, "env": env, "capture_output": True, "text": True}
                    argv = ["sh", "-c", entry.command]
                    done = subprocess.run(argv, input=json.dumps(payload), check=False, **options)
                    assert done.returncode in (0, 2) and "claude-hooks: " not in done.stderr, (
                        done.stderr
                    )
                    answers.append(json.loads(done.stdout or "{}"))
        return answers

    def decisions(self, command, start=None):
        answers = self.fire("PreToolUse", start, tool_name="Bash", tool_input={"command": command})
        found = [each.get("hookSpecificOutput", {}).get("permissionDecision") for each in answers]
        assert "did not finish" not in str(answers) and "could not check" not in str(answers)
        return list(filter(None, found))
