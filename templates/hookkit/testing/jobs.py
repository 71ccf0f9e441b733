"""Real processes for tests, under a stand-in client with a made-up session id.

Where the system allows it, they get their own PID namespace, and so does the hook: it can
then see and signal nothing else. Every job ends by itself when the sandbox's client is closed.
"""

from __future__ import annotations

import functools
import json
import shutil
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

from hookkit.system.jobs import SUPPORTED
from hookkit.testing import Answer, HookTest, Json, Sandbox

CLIENT = """
import json, os, subprocess, sys
for line in sys.stdin:
    request = json.loads(line)
    request["env"] = {k: v.replace("{client}", str(os.getpid())) for k, v in request["env"].items()}
    done = subprocess.run(**request, capture_output=True, encoding="utf-8")
    print(json.dumps([done.returncode, done.stdout, done.stderr]), flush=True)
"""
JOB = """
import fcntl, os, signal, sys, time
path, *habits = sys.argv[1:]
if "stubborn" in habits:
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
while "once-busy" in habits and time.process_time() < 0.3:
    pass
sign_of_life = open(path + ".new", "w")
fcntl.flock(sign_of_life, fcntl.LOCK_EX)
print(os.getpid(), file=sign_of_life, flush=True)
os.rename(path + ".new", path)
while os.path.exists(path) and time.process_time() < 60:
    "busy" in habits or time.sleep(0.2)
"""
DETACHED = '"$@" >/dev/null 2>&1 &'


@functools.cache
def namespace_command() -> tuple[str, ...]:
    """What to put before a command to give it a PID namespace. Empty when none can be made."""
    for as_user in ((), ("--map-root-user",)):
        argv = ("unshare", *as_user, "--pid", "--fork", "--kill-child", "--mount-proc")
        if shutil.which("unshare") and not subprocess.call([*argv, "true"], stderr=subprocess.PIPE):
            return argv
    return ()


class Job:
    def __init__(self, path: Path) -> None:
        deadline = time.monotonic() + 30
        while not path.exists() and time.monotonic() < deadline:
            time.sleep(0.01)
        self.pid = int(path.read_text())
        self._path = path

    @property
    def alive(self) -> bool:
        import fcntl

        with open(self._path) as sign_of_life:
            try:
                fcntl.flock(sign_of_life, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                return True
        return False


class StandInClient:
    """Starts jobs as the client does. From now on it also runs the sandbox's hooks."""

    def __init__(self, sandbox: Sandbox) -> None:
        self._sandbox = sandbox
        self._folder = sandbox.home / "jobs"
        self._folder.mkdir()
        # The shell stays, as the namespace's first process, to adopt and reap orphans.
        argv = [*namespace_command(), "sh", "-c", '"$@"; :', "sh", sys.executable, "-ISc", CLIENT]
        pipes: Json = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        env = {"PATH": sandbox.env["PATH"]}
        self._process = subprocess.Popen(argv, env=env, start_new_session=True, **pipes)
        sandbox.env["CLAUDE_PID"] = "{client}"
        sandbox.run = self.run  # type: ignore[method-assign]

    def start(
        self, *habits: str, script: str = DETACHED, own_group: bool = True, **env: str | None
    ) -> Job:
        """`habits` are among busy, once-busy and stubborn. None in `env` unsets a variable."""
        path = self._folder / str(len(list(self._folder.iterdir())))
        ids = {"CLAUDE_CODE_SESSION_ID": self._sandbox.session, "CLAUDE_PID": "{client}"}
        variables = {"PATH": self._sandbox.env["PATH"], **ids, **env}
        self._ask(
            args=["sh", "-c", script, "sh", sys.executable, "-ISc", JOB, str(path), *habits],
            env={name: value for name, value in variables.items() if value is not None},
            start_new_session=own_group,
            input="",
        )
        return Job(path)

    def run(self, command: str, stdin: bytes, cwd: str | Path | None = None) -> Answer:
        code, stdout, stderr = self._ask(
            args=["sh", "-c", command],
            env=self._sandbox.env,
            cwd=str(cwd or self._sandbox.project),
            start_new_session=True,
            input=stdin.decode(),
        )
        return Answer(subprocess.CompletedProcess([], code, stdout.encode(), stderr.encode()))

    def close(self) -> None:
        shutil.rmtree(self._folder)
        self._process.communicate()

    def _ask(self, **request: object) -> Any:
        assert self._process.stdin and self._process.stdout
        print(json.dumps(request), file=self._process.stdin, flush=True)
        return json.loads(self._process.stdout.readline())


def client_for(test: HookTest) -> StandInClient:
    if not SUPPORTED:
        test.skipTest(f"{test.hook} does nothing on this platform")
    client = StandInClient(test.sandbox)
    test.addCleanup(client.close)
    return client
