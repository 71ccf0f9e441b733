"""Running another program, with a deadline that also ends its children."""

from __future__ import annotations

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence


class Finished:
    def __init__(self, code: int, stdout: bytes, stderr: bytes, *, timed_out: bool) -> None:
        self.code = code
        self.stdout = stdout
        self.stderr = stderr
        self.timed_out = timed_out


def run_program(
    argv: Sequence[str],
    cwd: str,
    seconds: float,
    *,
    env: Mapping[str, str] | None = None,
    stdin: bytes = b"",
) -> Finished:
    """Run `argv` with `env` added to the environment. Raises OSError when it cannot start."""
    import subprocess

    pipe = subprocess.PIPE
    child = subprocess.Popen(
        argv,
        cwd=cwd,
        env={**os.environ, **(env or {})},
        stdin=pipe,
        stdout=pipe,
        stderr=pipe,
        start_new_session=True,
    )
    try:
        stdout, stderr = child.communicate(stdin, timeout=seconds)
    except BaseException as error:
        _kill_group(child.pid)
        child.wait()
        if not isinstance(error, subprocess.TimeoutExpired):
            raise
        return Finished(child.returncode, error.stdout or b"", error.stderr or b"", timed_out=True)
    return Finished(child.returncode, stdout, stderr, timed_out=False)


def _kill_group(leader: int) -> None:
    import contextlib
    import signal
    import subprocess

    with contextlib.suppress(OSError):
        if sys.platform == "win32":
            subprocess.run(["taskkill", "/T", "/F", "/PID", str(leader)], capture_output=True)
        else:
            os.killpg(leader, signal.SIGKILL)


def git(cwd: str, *args: str, seconds: float = 5) -> str | None:
    """What git prints, or None when it fails, is missing or is too slow."""
    # Without optional locks, a question never gets in the way of the user's own git commands.
    argv = ["git", "--no-optional-locks", "-c", "core.quotePath=false", *args]
    try:
        finished = run_program(argv, cwd, seconds)
    except (OSError, ValueError):
        return None
    return None if finished.code else os.fsdecode(finished.stdout)
