"""What a hook is given: the payload from Claude Code, and the repo it runs in."""

from __future__ import annotations

import os
import time

from hookkit.policy import load_policy
from hookkit.system.state import session_store

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence

    from hookkit.system.fastjson import Json

MANAGED = ".claude/hooks/managed"
# The second name is used when another copier template has the first.
ANSWERS_FILES = (".copier-answers.yml", ".copier-answers.claude-hooks.yml")
SHELL_TOOLS = ("Bash", "PowerShell", "Monitor")
DEFAULT_TIMEOUT = 10


class Setup:
    """What a hook's entry script knows from the questionnaire."""

    def __init__(
        self,
        hook: str,
        root: str,
        *,
        timeouts: Mapping[str, float] | None = None,
        fails_closed: Sequence[str] = (),
        profile: str = "",
        packs: Sequence[str] = (),
        stacks: Sequence[str] = (),
        hooks: Sequence[str] = (),
    ) -> None:
        self.hook = hook
        self.root = root  # the folder that holds .claude
        self.timeouts = timeouts or {}  # seconds, by event
        self.fails_closed = fails_closed  # the events that are refused when the hook fails
        self.profile = profile
        self.packs = packs  # the guard's rule packs
        self.stacks = stacks
        self.hooks = hooks  # every hook that the team has on

    def has_on(self, hook: str) -> bool:
        """Whether that hook is on for the team, and not skipped by this person."""
        skipped = os.getenv("CLAUDE_HOOKS_SKIP", "").replace(",", " ").split()
        return hook in self.hooks and hook not in skipped


class Event:
    """One call of one hook."""

    def __init__(self, payload: Json, setup: Setup, policy: Json | None = None) -> None:
        self.payload = payload
        self.setup = setup
        self.root = setup.root
        self.name = self.text("hook_event_name")
        self.session = self.text("session_id")
        self.tool = self.text("tool_name")
        self.cwd = self.text("cwd") or setup.root
        tool_input = payload.get("tool_input")
        self.input: Json = tool_input if isinstance(tool_input, dict) else {}
        self.notices: list[str] = []
        self.started = time.monotonic()
        # Shorter than the timeout, so that slowness is reported and not swallowed.
        timeout = setup.timeouts.get(self.name, DEFAULT_TIMEOUT)
        self.deadline = self.started + timeout - min(2, timeout / 5)
        self._policy = policy

    def text(self, key: str) -> str:
        """A text field of the payload, or "" when there is none."""
        value = self.payload.get(key)
        return value if isinstance(value, str) else ""

    @property
    def command(self) -> str:
        """The command of a shell tool, or ""."""
        command = self.input.get("command")
        return command if self.tool in SHELL_TOOLS and isinstance(command, str) else ""

    @property
    def file(self) -> str:
        """The absolute path that a file tool works on, or ""."""
        path = self.input.get("file_path") or self.input.get("notebook_path")
        return os.path.normpath(os.path.join(self.cwd, path)) if isinstance(path, str) else ""

    @property
    def project(self) -> str:
        """The checkout that Claude works in: `root`, or one of its worktrees."""
        return self.project_of(self.cwd)

    def project_of(self, path: str) -> str:
        """The checkout that holds a path, and `root` when none does."""
        folder = os.path.realpath(path)
        while folder != self.root:
            parent = os.path.dirname(folder)
            is_worktree = parent == os.path.join(self.root, ".claude", "worktrees")
            if is_worktree or os.path.isdir(os.path.join(folder, MANAGED)):
                return folder
            if parent == folder:
                break
            folder = parent
        return self.root

    @property
    def policy(self) -> Json:
        """The whole of hooks.toml."""
        if self._policy is None:
            self._policy, warning = load_policy(self.root)
            if warning:
                self.tell_user_once(warning)
        return self._policy

    def settings(self, defaults: Json, table: str = "") -> Json:
        """A table of hooks.toml, by default this hook's own, laid over its defaults."""
        return {**defaults, **self.policy.get(table or self.setup.hook, {})}

    def seconds_left(self) -> float:
        return max(0.0, self.deadline - time.monotonic())

    def tell_user(self, message: str) -> None:
        """Show a message to the person. The model does not see it."""
        self.notices.append(message)

    def tell_user_once(self, message: str) -> None:
        """The same, unless some hook has shown this message in this session."""
        with session_store(self, "notices") as shown:
            if message not in shown:
                shown[message] = True
                self.tell_user(message)
