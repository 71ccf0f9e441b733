"""Starting `claude -p` with a scratch config, a made-up key and a script to play."""

import os
import pickle
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import scaffold
from scaffold.client.isolation import unshare_command
from scaffold.client.job import Job
from scaffold.client.outcome import Run
from scaffold.client.script import MAIN, Step
from scaffold.errors import UserError

OFFLINE = {
    "ANTHROPIC_API_KEY": "made-up-key-for-the-scripted-model",
    "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
    "DISABLE_AUTOUPDATER": "1",
}


@dataclass(frozen=True)
class Client:
    executable: Path
    home: Path  # a scratch folder. What one run leaves there, the next one finds
    isolated: bool = True  # in a network namespace

    def play(
        self,
        project: Path,
        steps: Sequence[Step] = (),
        *,
        prompt: str = "Begin.",
        mode: str = "default",
        allow: Sequence[str] = (),
        subagents: Mapping[str, Sequence[Step]] | None = None,
        args: Sequence[str] = (),
        env: Mapping[str, str] | None = None,
        uid: int | None = None,
        own_pids: bool = False,
        beforehand: str = "",
        afterwards: str = "",
        timeout: float = 90,
    ) -> Run:
        """Answer each request with the next step, and with "done" when none is left.

        `subagents` maps a marker in an Agent call's prompt to that agent's steps. The client
        takes `uid` for its user, and keeps our access to files. `own_pids` hides all other
        processes. `beforehand` and `afterwards` are shell scripts to run in the same namespaces.
        """
        self.home.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix="client-", ignore_cleanup_errors=True) as scratch:
            debug_log = Path(scratch, "debug.log")
            argv = [str(self.executable.absolute()), "--print", "--verbose"]
            argv += ["--output-format=stream-json", "--include-hook-events"]
            argv += [f"--debug-file={debug_log}", f"--permission-mode={mode}"]
            job = Job(
                argv=[*argv, *(["--allowedTools", *allow] if allow else []), *args],
                project=project,
                env={"TMPDIR": scratch, **self._environment(env or {})},
                prompt=prompt,
                scripts={MAIN: steps, **(subagents or {})},
                timeout=timeout,
                isolated=self.isolated,
                scratch=Path(scratch),
                debug_log=debug_log,
                beforehand=beforehand,
                afterwards=afterwards,
            )
            wrapper = unshare_command(own_pids=own_pids, uid=uid) if self.isolated else []
            return _hand_to_worker(job, wrapper)

    def _environment(self, extra: Mapping[str, str]) -> dict[str, str]:
        """Built from nothing, so that no key or token of the user's gets in."""
        defaults = {"PATH": os.defpath, "LANG": "C.UTF-8"}
        home = dict.fromkeys(("HOME", "USERPROFILE"), str(self.home))
        config = {"CLAUDE_CONFIG_DIR": str(self.home / ".claude")}
        return {**defaults, **extra, **home, **config, **OFFLINE}


def _hand_to_worker(job: Job, wrapper: Sequence[str]) -> Run:
    # Without `site`, the worker starts sooner, and it needs only the standard library.
    argv = [*wrapper, sys.executable, "-P", "-S", "-m", "scaffold.client.worker"]
    env = os.environ | {"PYTHONPATH": str(Path(scaffold.__file__).parents[1])}
    worker = subprocess.run(argv, input=pickle.dumps(job), env=env, capture_output=True)
    if worker.returncode:
        cause = worker.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise UserError(f"{job.argv[0]} could not be started ({cause}). Check that it runs.")
    run: Run = pickle.loads(worker.stdout)
    return run
