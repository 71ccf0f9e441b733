import json
import os
import random
import shutil
import signal
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.snapshots.session import PROSE, tree_of

NAMES = ["a", "b b", "é", "-c", "d\n", "data", ".env", "x.db", os.fsdecode(b"\xfe"), "[e]*"]


def scramble(folder, chance, times):
    for _ in range(times):
        path = folder
        for name in chance.choices(NAMES, k=chance.randint(1, 3)):
            if path.is_symlink() or path.is_file():
                path.unlink()
            path.mkdir(exist_ok=True)
            path /= name
        action = chance.choice(["write", "write", "write", "link", "remove", "chmod"])
        if action == "chmod" and path.is_file() and not path.is_symlink():
            path.chmod(0o755)
            continue
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        path.unlink(missing_ok=True)
        if action == "write":
            path.write_bytes(chance.randbytes(chance.choice([0, 9, 900])))
        elif action == "link":
            path.symlink_to(chance.choice(NAMES))


@pytest.mark.parametrize("seed", range(int(os.getenv("UNDO_SEEDS", "6"))))
def test_random_damage_to_a_random_tree_is_reverted(bare, seed):
    chance, folder = random.Random(seed), bare.project / "src"
    scramble(folder, chance, 40)
    if seed % 3:
        bare.sandbox.write(".gitignore", ".env\n*.db\ndata/\n")
        bare.sandbox.commit_all()
        scramble(folder, chance, 10)
        bare.sandbox.git("add", "-A")
        scramble(folder, chance, 10)
    before = tree_of(folder)
    end = bare.begin("Bash", {"command": "./damage"})
    scramble(folder, chance, 25)
    time.sleep(0.01)
    end()
    damaged = tree_of(folder)
    undo = bare.undo(bare.undo("--list")["calls"][0]["id"], "--yes")["undo_id"]
    assert tree_of(folder) == before
    bare.undo(undo, "--yes")
    assert tree_of(folder) == damaged


def test_parallel_calls_of_several_sessions(session):
    files = [session.sandbox.write(f"{n}.txt", f"work {n} of {n * 9}") for n in range(6)]
    before = tree_of(session.project)

    def destroy(path):
        end = session.begin("Bash", {"command": "./tidy"}, session_id=path.stem)
        path.unlink()
        return end()

    with ThreadPoolExecutor(6) as pool:
        notices = list(filter(None, pool.map(destroy, files)))
    for notice in notices:
        session.follow(notice)
    assert tree_of(session.project) == before


def test_a_kill_at_any_point_loses_nothing(session):
    def kill_after(seconds, command, stdin=b""):
        options = {"cwd": session.project, "env": session.sandbox.env, "start_new_session": True}
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.DEVNULL}
        with subprocess.Popen(["sh", "-c", command], **options, **pipes) as child:
            child.stdin.write(stdin)
            child.stdin.close()
            time.sleep(seconds)
            os.killpg(child.pid, signal.SIGKILL)

    def kill_hook(event):
        call = {"tool_name": "Bash", "tool_input": {"command": "./tidy"}, "tool_use_id": "one"}
        payload = json.dumps(session.sandbox.payload(event, **call)).encode()
        for step in range(1, 12):
            command = session.sandbox.registered_command("snapshot", event, "Bash")
            kill_after(step * step / 600, command, payload)

    session.bash("touch warm")
    for number in range(400):
        session.sandbox.write(f"data/{number}.csv", f"{number}\n{PROSE}")
    before = tree_of(session.project)
    kill_hook("PreToolUse")
    call = {"tool_name": "Bash", "tool_input": {"command": "./tidy"}, "tool_use_id": "one"}
    session.sandbox.fire("snapshot", "PreToolUse", **call)
    shutil.rmtree(session.project / "data")
    kill_hook("PostToolUse")
    identity = session.undo("--dry-run")["id"]
    for step in range(1, 6):
        kill_after(step / 8, f"python3 .claude/hooks/managed/snapshot.py undo {identity} --yes")
    session.undo(identity, "--yes")
    assert tree_of(session.project) == before
