"""Throwaway copies of a repo's set-up, and the client's runs in them."""

import json
import os
import shutil
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

from hookkit.agents.claude.registration import SETTINGS_FILES, Registration, registrations
from hookkit.core.call import MANAGED
from hookkit.policy import LOCK_FILE, POLICY_FILE
from hookkit.testing import Sandbox
from scaffold.client.isolation import can_isolate
from scaffold.client.outcome import Run
from scaffold.client.runner import Client
from scaffold.repo import SETTINGS
from scaffold.settings.file import Json, SettingsError, read_settings
from scaffold.verify.canary import Canary
from scaffold.verify.settings_copy import Choice, harmless_copy, steers_hooks

REMEMBERED_PYTHON = ".claude/logs/python"
SECONDS_FOR_A_RUN = 90


@dataclass(frozen=True)
class Performance:
    run: Run
    project: Path


class Stage:
    def __init__(self, root: Path, executable: Path, scratch: Path) -> None:
        self.root = root
        self.settings: dict[str, Json] = {}
        self.unreadable: dict[str, str] = {}  # why the client would drop a file
        for name in SETTINGS_FILES:
            try:
                self.settings[name] = read_settings(root / name).data
            except SettingsError as error:
                self.unreadable[name] = str(error)
        self.registered = [
            entry for data in self.settings.values() for entry in registrations(data)
        ]
        self.isolated = can_isolate()
        self._own_pids = self.isolated and can_isolate(own_pids=True)
        self._executable = executable
        self._scratch = scratch
        self._original = scratch / "original"
        self._copy_hooks()
        self._find_python()

    def play(self, canary: Canary, is_chosen: Choice) -> Performance:
        sandbox = self._set_up(canary, is_chosen)
        env = {name: value for name, value in sandbox.env.items() if not name.startswith("CLAUDE")}
        env |= {name: os.environ[name] for name in os.environ if _is_passed_on(name)}
        run = Client(self._executable, sandbox.home, self.isolated).play(
            sandbox.project,
            canary.script(sandbox.project),
            prompt=canary.prompt,
            allow=canary.allow,
            args=["--settings", json.dumps({"permissions": {"ask": canary.ask}})],
            env=env,
            own_pids=self._own_pids,
            beforehand=canary.before,
            timeout=SECONDS_FOR_A_RUN,
        )
        return Performance(run, sandbox.project)

    def start_idle(self, hook: str) -> str:
        """Start a hook with no event, on which it does nothing, and return its stderr."""
        sandbox = self._set_up(Canary(), lambda _: False)
        stderr = sandbox.run(self.handlers_of(hook)[0].command, b"").stderr
        return stderr.replace(str(sandbox.project), str(self.root))

    def reuse_bytecode_of(self, performance: Performance) -> None:
        self._original = performance.project

    def handlers_of(self, hook: str) -> list[Registration]:
        return [entry for entry in self.registered if entry.hook == hook]

    def _set_up(self, canary: Canary, is_chosen: Choice) -> Sandbox:
        sandbox = Sandbox(self._original, Path(tempfile.mkdtemp(dir=self._scratch)))
        for name, data in self.settings.items():
            sandbox.write(name, json.dumps(harmless_copy(data, is_chosen)))
        for name, text in canary.files.items():
            sandbox.write(name, text)
        if canary.policy:
            sandbox.set_policy(canary.policy)
        elif canary.team_policy:
            _copy_if_present(self.root, sandbox.project, POLICY_FILE, LOCK_FILE)
        if canary.git:
            sandbox.write(".gitignore", "/.claude\n")
            sandbox.commit_all()
        _copy_if_present(self._original, sandbox.project, REMEMBERED_PYTHON)
        return sandbox

    def _copy_hooks(self) -> None:
        own = {f".claude/hooks/{entry.hook}" for entry in self.registered if entry.is_own}
        (self._original / ".claude/hooks").mkdir(parents=True)
        (self._original / SETTINGS).write_text("{}")
        for folder in {MANAGED, *own}:
            if (self.root / folder).is_dir() and Path(folder).parent == Path(MANAGED).parent:
                copy = self._original / folder
                shutil.copytree(self.root / folder, copy, ignore_dangling_symlinks=True)
        # A read-only checkout must not make read-only copies.
        for folder, _, _ in os.walk(self._original):
            os.chmod(folder, 0o700)

    def _find_python(self) -> None:
        """Let the launcher look now, because a version manager's shim needs the real HOME."""
        _copy_if_present(self.root, self._original, REMEMBERED_PYTHON)
        launcher = self._original / MANAGED / "launch.sh"
        for script in sorted(launcher.parent.glob("*/hook.py"))[:1]:
            argv = ["sh", launcher.as_posix(), script.parent.name, "continue"]
            # With no event to read, the hook does nothing.
            subprocess.run(argv, cwd=self.root, input=b"", capture_output=True, check=False)


def _is_passed_on(variable: str) -> bool:
    return steers_hooks(variable) or variable in ("SHELL", "CLAUDE_CODE_GIT_BASH_PATH")


def _copy_if_present(source: Path, destination: Path, *names: str) -> None:
    for name in names:
        if (source / name).is_file():
            (destination / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(source / name, destination / name)
