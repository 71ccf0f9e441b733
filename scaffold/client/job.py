"""One run of `claude -p`, with a scratch config, a made-up key and a script to play."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from scaffold.client.script import Step

OFFLINE = {
    "ANTHROPIC_API_KEY": "made-up-key-for-the-scripted-model",
    "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
    "DISABLE_AUTOUPDATER": "1",
}


@dataclass(frozen=True, kw_only=True)
class Job:
    executable: Path
    home: Path
    isolated: bool
    scratch: Path
    project: Path
    steps: Sequence[Step]  # one for each request, and then "done"
    subagents: Mapping[str, Sequence[Step]] = field(default_factory=dict)  # by a mark in the prompt
    prompt: str = "Begin."
    mode: str = "default"
    allow: Sequence[str] = ()
    args: Sequence[str] = ()
    env: Mapping[str, str] = field(default_factory=dict)
    uid: int | None = None  # the client takes it for its user, and keeps our access to files
    own_pids: bool = False  # hides all other processes
    beforehand: str = ""  # shell scripts to run in the same namespaces
    afterwards: str = ""
    timeout: float = 90

    @property
    def argv(self) -> list[str]:
        argv = [str(self.executable.absolute()), "--print", "--verbose"]
        argv += ["--output-format=stream-json", "--include-hook-events"]
        argv += [f"--debug-file={self.scratch / 'debug.log'}", f"--permission-mode={self.mode}"]
        return [*argv, *(["--allowedTools", *self.allow] if self.allow else []), *self.args]

    @property
    def environment(self) -> dict[str, str]:
        """Built from nothing, so that no key or token of the user's gets in."""
        defaults = {"TMPDIR": str(self.scratch), "PATH": os.defpath, "LANG": "C.UTF-8"}
        home = dict.fromkeys(("HOME", "USERPROFILE"), str(self.home))
        config = {"CLAUDE_CONFIG_DIR": str(self.home / ".claude")}
        return {**defaults, **self.env, **home, **config, **OFFLINE}
