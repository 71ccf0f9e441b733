import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from hookkit.system.process import run_program
from scaffold import HOOK_SOURCES


def has_ended(pid):
    for _ in range(200):
        state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True).stdout
        if state.strip()[:1] in (b"", b"Z"):
            return True
        time.sleep(0.02)
    return False


def test_gives_input_environment_and_folder_and_returns_all_output(tmp_path):
    here, text = os.getcwd(), b"x" * 1_000_000
    script = 'cat; echo "$WORD $(pwd -P)" >&2; exit 3'
    finished = run_program(["sh", "-c", script], str(tmp_path), 30, env={"WORD": "é"}, stdin=text)
    assert (finished.code, finished.stdout, finished.timed_out) == (3, text, False)
    assert finished.stderr.decode() == f"é {tmp_path.resolve()}\n"
    assert os.getcwd() == here


def test_a_program_need_not_read_its_input(tmp_path):
    assert run_program(["true"], str(tmp_path), 30, stdin=b"x" * 1_000_000).code == 0


@pytest.mark.parametrize(("program", "folder"), [("no-such-program", "."), ("true", "no-folder")])
def test_what_cannot_start_raises(tmp_path, program, folder):
    with pytest.raises(OSError):
        run_program([program], str(tmp_path / folder), 5)


def test_the_deadline_ends_children_too_and_keeps_the_output_so_far(tmp_path):
    finished = run_program(["sh", "-c", "sleep 60 & echo $!; wait"], str(tmp_path), 0.5)
    assert finished.timed_out
    assert has_ended(int(finished.stdout))


def test_a_daemon_that_keeps_the_pipes_open_is_not_waited_for(tmp_path):
    finished = run_program(["sh", "-c", "sleep 60 & echo $!"], str(tmp_path), 30)
    os.kill(int(finished.stdout), 9)
    assert (finished.code, finished.timed_out) == (0, False)


def test_endless_output_keeps_its_start_and_end(tmp_path):
    output = run_program(["seq", "500000"], str(tmp_path), 30, keep_bytes=200_000).stdout
    assert output.startswith(b"1\n2\n") and output.endswith(b"500000\n")
    assert len(output) <= 200_000


def test_threads_get_their_own_folders(tmp_path):
    folders = [tmp_path.resolve() / str(number) for number in range(16)]
    for folder in folders:
        folder.mkdir()
    with ThreadPoolExecutor(8) as pool:
        printed = pool.map(lambda f: run_program(["pwd", "-P"], str(f), 30).stdout, folders)
    assert [line.decode().strip() for line in printed] == [str(folder) for folder in folders]


def test_a_terminated_hook_takes_its_program_with_it(tmp_path):
    script = "sleep 60 & echo $! > pid; sleep 0.2; kill $PPID; wait"
    code = "from hookkit.system.process import run_program\n"
    code += f"run_program(['sh', '-c', {script!r}], '.', 60)"
    env = {**os.environ, "PYTHONPATH": str(HOOK_SOURCES.parents[1])}
    assert subprocess.run([sys.executable, "-c", code], cwd=tmp_path, env=env).returncode == 143
    assert has_ended(int((tmp_path / "pid").read_text()))
