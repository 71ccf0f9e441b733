"""Running another program, with a deadline that also ends its children.

Built on `os.posix_spawn`, because `import subprocess` takes longer than starting Python twice.
"""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]  # `signal` would load `enum`
import _thread
import os
import sys
import time

from hookkit.system.hints import Mapping, Sequence

_CHUNK_BYTES = 64 * 1024
_LOOK_FOR_EXIT_MS = 50
_moving = _thread.allocate_lock()


class Finished:
    def __init__(self, code: int, stdout: bytes, stderr: bytes, *, timed_out: bool) -> None:
        self.code = code
        self.stdout = stdout
        self.stderr = stderr
        self.timed_out = timed_out


def find_program(name: str, folders: Sequence[str]) -> str | None:
    """The first executable of that name in the folders."""
    suffixes = (".exe", ".cmd", ".bat", "") if sys.platform == "win32" else ("",)
    paths = (os.path.join(folder, name + suffix) for folder in folders for suffix in suffixes)
    return next((path for path in paths if os.path.isfile(path) and os.access(path, os.X_OK)), None)


def search_path(env: Mapping[str, str] = os.environ) -> list[str]:
    return [folder for folder in env.get("PATH", os.defpath).split(os.pathsep) if folder]


def run_program(
    argv: Sequence[str],
    cwd: str,
    seconds: float,
    *,
    env: Mapping[str, str | None] | None = None,
    stdin: bytes = b"",
    keep_bytes: int = sys.maxsize,
) -> Finished:
    """Run `argv` with `env` added to the environment. Raises OSError when it cannot start.

    None takes a variable out. Of an output longer than `keep_bytes`, the middle is dropped.
    """
    wanted = {**os.environ, **(env or {})}
    environment = {name: value for name, value in wanted.items() if value is not None}
    if sys.platform == "win32":
        return _run_on_windows(argv, cwd, seconds, environment, stdin)
    child = _Child(argv, cwd, environment)
    usual = _on_termination(lambda *_: sys.exit(128 + _signal.SIGTERM))
    try:
        return child.talk(stdin, time.monotonic() + seconds, keep_bytes)
    finally:
        child.close()
        _on_termination(usual)


def _on_termination(handler: object) -> object:
    """Set what SIGTERM does: by default it would leave the child's process group running."""
    try:
        return _signal.signal(_signal.SIGTERM, handler)
    except (ValueError, TypeError):  # only the main thread may
        return None


class _Child:
    """A running program that leads its own process group."""

    def __init__(self, argv: Sequence[str], cwd: str, env: Mapping[str, str]) -> None:
        (their_in, self._stdin), (self._stdout, their_out) = os.pipe(), os.pipe()
        self._stderr, their_err = os.pipe()
        self._open = {self._stdin, self._stdout, self._stderr}
        self._code: int | None = None
        try:
            self._pid = _spawn(argv, cwd, env, (their_in, their_out, their_err))
        except BaseException:
            self._close_pipes()
            raise
        finally:
            for end in (their_in, their_out, their_err):
                os.close(end)

    def talk(self, stdin: bytes, deadline: float, keep_bytes: int) -> Finished:
        import select

        outputs = {self._stdout: bytearray(), self._stderr: bytearray()}
        unsent = memoryview(stdin)
        os.set_blocking(self._stdin, False)
        poller = select.poll()
        for pipe in self._open:
            poller.register(pipe, select.POLLIN if pipe in outputs else select.POLLOUT)
        pause = 0.0001
        while (left := deadline - time.monotonic()) > 0:
            # A daemon that the program leaves behind can keep the pipes open for ever.
            exited = self._has_exited()
            ready = self._open and poller.poll(0 if exited else min(_LOOK_FOR_EXIT_MS, left * 1000))
            if exited and not ready:
                break
            if not self._open:
                time.sleep(pause := min(pause * 1.5, _LOOK_FOR_EXIT_MS / 1000))
            for pipe, _ in ready or ():
                if pipe in outputs:
                    more = _receive(pipe, outputs[pipe], keep_bytes)
                else:
                    more = bool(unsent := _send(pipe, unsent))
                if not more:
                    poller.unregister(pipe)
                    self._open.remove(pipe)
                    os.close(pipe)
        code = -_signal.SIGKILL if self._code is None else self._code
        return Finished(code, *map(bytes, outputs.values()), timed_out=self._code is None)

    def close(self) -> None:
        if self._code is None:
            try:
                os.killpg(self._pid, _signal.SIGKILL)
                os.waitpid(self._pid, 0)
            except OSError:
                pass
        self._close_pipes()

    def _close_pipes(self) -> None:
        while self._open:
            os.close(self._open.pop())

    def _has_exited(self) -> bool:
        if self._code is None:
            pid, status = os.waitpid(self._pid, os.WNOHANG)
            self._code = os.waitstatus_to_exitcode(status) if pid else None
        return self._code is not None


def _spawn(argv: Sequence[str], cwd: str, env: Mapping[str, str], pipes: Sequence[int]) -> int:
    program = argv[0] if os.sep in argv[0] else find_program(argv[0], search_path(env))
    if program is None:
        raise FileNotFoundError(2, "No such program", argv[0])
    actions = [(os.POSIX_SPAWN_DUP2, pipe, number) for number, pipe in enumerate(pipes)]
    restored = (_signal.SIGPIPE, _signal.SIGXFSZ)  # Python ignores these
    with _moving:  # posix_spawn takes no working directory, so this process goes there and back
        here = os.open(".", getattr(os, "O_PATH", os.O_RDONLY))
        try:
            os.chdir(cwd)
            return os.posix_spawn(
                program, list(argv), env, file_actions=actions, setpgroup=0, setsigdef=restored
            )
        finally:
            os.fchdir(here)
            os.close(here)


def _send(pipe: int, unsent: memoryview) -> memoryview:
    try:
        return unsent[os.write(pipe, unsent[:_CHUNK_BYTES]) :]
    except BlockingIOError:
        return unsent
    except BrokenPipeError:
        return unsent[:0]


def _receive(pipe: int, output: bytearray, keep_bytes: int) -> bool:
    chunk = os.read(pipe, _CHUNK_BYTES)
    output += chunk
    if len(output) > keep_bytes:
        del output[keep_bytes // 4 : -keep_bytes // 4]
    return bool(chunk)


def _run_on_windows(
    argv: Sequence[str], cwd: str, seconds: float, env: Mapping[str, str], stdin: bytes
) -> Finished:
    import subprocess

    pipe = subprocess.PIPE
    program = find_program(argv[0], search_path(env)) or argv[0]
    line: str | list[str] = [program, *argv[1:]]
    if program.lower().endswith((".cmd", ".bat")):
        line, env = _through_cmd([os.path.normpath(program), *argv[1:]], env)
    child = subprocess.Popen(line, cwd=cwd, env=env, stdin=pipe, stdout=pipe, stderr=pipe)
    try:
        stdout, stderr = child.communicate(stdin, timeout=seconds)
    except subprocess.TimeoutExpired:
        subprocess.run(["taskkill", "/T", "/F", "/PID", str(child.pid)], capture_output=True)
        return Finished(child.wait(), b"", b"", timed_out=True)
    return Finished(child.returncode, stdout, stderr, timed_out=False)


def _through_cmd(argv: Sequence[str], env: Mapping[str, str]) -> tuple[str, dict[str, str]]:
    """cmd.exe reads `&` and `%` in a batch file's arguments as its own, so each is quoted.

    They go in variables, since no quoting hides a `%` and a variable is expanded only once.
    """
    import re

    if any("\n" in word or "\r" in word for word in argv):
        raise OSError(22, "A batch file cannot be given a line break", argv[0])
    quoted = {
        f"CLAUDE_HOOKS_WORD_{number}": re.sub(r'(\\+)(?="|$)', r"\1\1", word).replace('"', '""')
        for number, word in enumerate(argv)
    }
    words = " ".join(f'"%{name}%"' if word else '""' for name, word in quoted.items())
    shell = os.path.join(os.environ["SYSTEMROOT"], "System32", "cmd.exe")
    return f'"{shell}" /d /v:off /s /c "{words}"', {**env, **quoted}
