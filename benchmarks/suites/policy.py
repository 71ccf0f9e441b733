"""The commands that show and change the policy, and the guard with a policy in force."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import (
    CLI,
    Figure,
    against_copier,
    against_floor,
    hook_call,
    process,
    set_up_sandbox,
)


def run(scratch: Path) -> Iterator[Figure]:
    sandbox = set_up_sandbox(scratch)
    repo = scratch / "installed"
    for name, args, at_most in (
        ("explain", ["cd src && rm -rf ../../other"], 0.6),
        ("allow", [".env.test"], None),
        ("protect", ["config/production/*"], None),
        ("sync", [], None),
    ):
        yield against_copier(f"`{name}`", process([CLI, name, *args], cwd=repo), at_most)
    own_rule = {"id": "deploy", "program": "make", "args": ["deploy"], "reason": "CI deploys."}
    sandbox.set_policy({"paths": {"protect": ["config/*"]}, "own-rules": [own_rule]})
    call = {"tool_name": "Bash", "tool_input": {"command": "git diff --stat | tail -5"}}
    job = hook_call(sandbox, "guard", "PreToolUse", (0,), **call)
    yield against_floor("Guard with own rules and protected paths", job)
