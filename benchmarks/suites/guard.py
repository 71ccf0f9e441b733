"""The registered guard, beside a bare interpreter and cc-safety-net.

CLAUDE_HOOKS_BENCHMARK_CASES may name a JSONL file of other commands, each at input.command.
"""

import json
import os
import statistics
import subprocess
from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import (
    FLOOR,
    PEER_COMMAND,
    PYTHON,
    Figure,
    Job,
    against_floor,
    hook_call,
    process,
    seconds_of,
    set_up_sandbox,
    skip_neighbours,
)
from hookkit.testing import Sandbox

CALLS = 300
# Starts the guard from a process small enough not to be the peak itself.
_PEAK_MEMORY = """import os, sys
print(os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)[2].ru_maxrss)"""


def run(scratch: Path) -> Iterator[Figure]:
    sandbox = set_up_sandbox(scratch, "--profile", "standard")
    skip_neighbours(sandbox, "guard", "PreToolUse")
    sandbox.write("src/app.py", "print('uncommitted')\n")
    sandbox.write(".env", "TOKEN=made-up\n")
    commands = _everyday_commands(sandbox)
    yield from _side_by_side(sandbox, commands)
    yield Figure("Peak memory", max(_megabytes(sandbox, c) for c in commands[:50]), "MB", 15)
    read = {"tool_name": "Read", "tool_input": {"file_path": str(sandbox.project / "src/app.py")}}
    yield against_floor("Read call", hook_call(sandbox, "guard", "PreToolUse", (0,), **read), 1.6)
    yield against_floor("Refusal", _guard(sandbox, "rm -rf ~"))
    yield against_floor("Call that asks git", _guard(sandbox, "git reset --hard"))
    yield from _scripts(sandbox)
    yield from _large_inputs(sandbox)


def _everyday_commands(sandbox: Sandbox) -> list[str]:
    if cases := os.environ.get("CLAUDE_HOOKS_BENCHMARK_CASES"):
        lines = Path(cases).read_text("utf-8").replace("{project}", str(sandbox.project))
        return [json.loads(line)["input"]["command"] for line in lines.split("\n") if line]
    return (Path(__file__).parents[1] / "data/everyday.txt").read_text("utf-8").splitlines()


def _guard(sandbox: Sandbox, command: str) -> Job:
    call = {"tool_name": "Bash", "tool_input": {"command": command}}
    return hook_call(sandbox, "guard", "PreToolUse", (0, 2), **call)


def _payload(sandbox: Sandbox, command: str) -> bytes:
    call = sandbox.payload("PreToolUse", tool_name="Bash", tool_input={"command": command})
    return json.dumps(call).encode()


def _peer(sandbox: Sandbox, command: str) -> Job:
    return process(
        PEER_COMMAND, cwd=sandbox.project, env=sandbox.env, stdin=_payload(sandbox, command)
    )


def _side_by_side(sandbox: Sandbox, commands: list[str]) -> Iterator[Figure]:
    calls = [commands[number % len(commands)] for number in range(CALLS)]
    floors, ours, theirs = [], [], []
    for command in calls:
        FLOOR()  # the first process after a large one starts slowly
        floors.append(seconds_of(FLOOR))
        ours.append(seconds_of(_guard(sandbox, command)))
        if PEER_COMMAND:
            theirs.append(seconds_of(_peer(sandbox, command)))
    floor, median = statistics.median(floors), statistics.median(ours)
    slow = statistics.quantiles(ours, n=20)[-1]
    detail = f"{median * 1000:.1f} ms; the floor is {floor * 1000:.1f} ms"
    yield Figure("Everyday commands, median", median / floor, "x floor", 1.6, detail=detail)
    yield Figure(
        "Everyday commands, p95", slow / floor, "x floor", 4, detail=f"{slow * 1000:.1f} ms"
    )
    if theirs:
        peer = statistics.median(theirs)
        detail = f"it takes {peer * 1000:.1f} ms"
        yield Figure("Against cc-safety-net", peer / median, "x faster", at_least=5, detail=detail)


def _megabytes(sandbox: Sandbox, command: str) -> float:
    hook = sandbox.registered_command("guard", "PreToolUse")
    done = subprocess.run(
        [PYTHON, "-I", "-S", "-c", _PEAK_MEMORY, "/bin/sh", "-c", hook],
        input=_payload(sandbox, command),
        env=sandbox.env,
        capture_output=True,
        check=True,
    )
    return int(done.stdout.split()[-1]) / 1024


def _scripts(sandbox: Sandbox) -> Iterator[Figure]:
    step = 'if [ -d "build/$1" ]; then\n  rm -rf "build/$1"\nfi\ncc -c "src/$1.c"\n'
    sandbox.write("build.sh", step * 25)
    sandbox.write("large.sh", step * 2500)
    scripts = {"pretest": "rm -rf dist", "test": "tsc && vitest run"}
    sandbox.write("package.json", json.dumps({"scripts": scripts}))
    targets = "".join(f"t{n}: t{n + 1}\n\t$(CC) -o $@ src/$@.c\n" for n in range(20))
    sandbox.write("Makefile", targets)
    for name, command in (
        ("Script of 100 lines", "sh build.sh app"),
        ("Script of 10,000 lines", "sh large.sh app"),
        ("Package script", "npm test"),
        ("Make target with 20 steps", "make t0"),
    ):
        yield against_floor(name, _guard(sandbox, command), rounds=5)


def _large_inputs(sandbox: Sandbox) -> Iterator[Figure]:
    def lines(megabytes: float) -> str:
        return "".join(
            f"echo 'line {n:07} of a long text'\n" for n in range(int(megabytes * 29_500))
        )

    document = f"cat > notes.md <<EOF\n{lines(1)}EOF\n"
    for name, command, at_most in (
        ("1 MB here-document", document, 10),
        ("The same, then a dangerous line", document + "rm -rf ~", 10),
        ("4 MB here-document", f"cat > notes.md <<EOF\n{lines(4)}EOF\n", None),
        ("0.25 MB of commands", lines(0.25), None),
        ("1 MB of commands", lines(1), None),
    ):
        yield against_floor(name, _guard(sandbox, command), at_most, rounds=5)
    for number in range(20_000):
        sandbox.write(f"lib/{number // 100}/file{number}.{('py', 'json')[number % 2]}", "")
    search = _guard(sandbox, "grep -rn TODO .")
    yield against_floor("Recursive search of 20,000 files", search, rounds=10)
