"""Runs the guard in this process, for commands that show or replay its verdicts."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from hookkit.agents.claude.calls import read_call
from hookkit.core.call import Call
from hookkit.core.setup import Setup
from hookkit.hooks.guard.judge import MalformedCallError, judge
from hookkit.hooks.guard.main import too_large
from hookkit.hooks.guard.rule import DENY, Objection, Rule
from hookkit.policy import LOCK_FILE, POLICY_FILE
from hookkit.policy.pins import pins_in
from hookkit.policy.tables import Policy
from hookkit.shell.syntax import LimitError
from hookkit.system.state import read_json
from scaffold.errors import UserError
from scaffold.policy.compiling import compile_source, shared_layers, stacked
from scaffold.policy.state import in_force
from scaffold.repo import repo_at
from scaffold.template.catalogue import USUAL_PROFILE, Catalogue


class Judge:
    """Judges by the repo's profile and policy unless given others. It needs no `init`."""

    def __init__(
        self,
        root: Path,
        profile: str | None = None,
        policy_file: Path | None = None,
        *,
        policy: dict[str, Any] | None = None,
        packs: Sequence[str] | None = None,
    ) -> None:
        repo, profiles = repo_at(root), Catalogue().profiles
        self.profile = profile or (repo.profile if repo else USUAL_PROFILE)
        if self.profile not in profiles:
            choices = ", ".join(profiles)
            raise UserError(f"There is no profile {self.profile}. Choose from: {choices}.")
        if policy is None and policy_file:  # in place of the team's file
            above = shared_layers(pins_in(read_json(str(root / LOCK_FILE))))
            team = compile_source(policy_file.read_bytes(), str(policy_file), above)
            policy = stacked([*above, (POLICY_FILE, team)]).merged
        hooks = [*repo.hooks, "guard"] if repo else None
        self.layers = in_force(root, hooks) if policy is None else None
        self.policy = self.layers.merged if self.layers else policy or {}
        self.guard_is_off = repo is not None and "guard" not in repo.hooks
        packs = profiles[self.profile]["packs"] if packs is None else packs
        self._setup = Setup(str(root.resolve()), packs=packs)
        self._git_answers: dict[tuple[str, ...], str | None] = {}

    def call(self, tool: str, tool_input: dict[str, Any], cwd: str | Path) -> Call:
        fields = {"tool_name": tool, "tool_input": tool_input, "cwd": str(cwd)}
        call = read_call({"hook_event_name": "PreToolUse", **fields}, self._setup)
        call.policy = Policy(self.policy)
        return call

    def verdict(self, tool: str, tool_input: dict[str, Any], cwd: str | Path) -> Objection | None:
        try:
            return judge(self.call(tool, tool_input, cwd), self._git_answers)
        except LimitError as error:
            rule = Rule("guard.too-large", DENY, harm=too_large(error), advice="")
        except MalformedCallError as error:
            rule = Rule("guard.bad-input", DENY, harm=f"The call is malformed: {error}.", advice="")
        return Objection(rule, DENY, str(tool_input.get("command", tool)))
