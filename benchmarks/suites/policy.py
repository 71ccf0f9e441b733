"""The commands that show and change the policy, and the guard with a policy in force."""

import itertools
import shutil
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import (
    CLI,
    Figure,
    against_copier,
    against_floor,
    hook_call,
    medians,
    process,
    set_up_sandbox,
)
from hookkit.loader import SETTLED_SECONDS
from hookkit.policy import LOCAL_FILE

FLEET = 20
_CALL = {"tool_name": "Bash", "tool_input": {"command": "git diff --stat | tail -5"}}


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
    job = hook_call(sandbox, "guard", "PreToolUse", (0,), **_CALL)
    yield against_floor("Guard with own rules and protected paths", job)
    yield from _layers(scratch / "layers")


def _layers(scratch: Path) -> Iterator[Figure]:
    central = scratch / "central"
    process(["git", "init", "-q", central])()
    verdicts = itertools.cycle(("deny", "off"))

    def change_it() -> None:
        text = f'locked = ["git.force-push"]\n[rules]\n"git.clean" = "{next(verdicts)}"\n'
        (central / "hooks.toml").write_text(text)
        author = ["-c", "user.name=bench", "-c", "user.email=bench@example.com"]
        process(["git", "add", "-A"], cwd=central)()
        process(["git", *author, "commit", "-qm", "Change"], cwd=central)()

    change_it()
    plain = set_up_sandbox(scratch / "plain")
    layered = set_up_sandbox(scratch / "layered", "--extends", f"git+{central.as_uri()}")
    layered.write(LOCAL_FILE, '[paths]\nallow = ["~/scratch"]\n')
    time.sleep(SETTLED_SECONDS)  # until then, the newer repo's hooks reread their code
    jobs = [hook_call(each, "guard", "PreToolUse", (0,), **_CALL) for each in (plain, layered)]
    without, with_layers = medians(jobs, 60)
    yield Figure("Guard with three layers", with_layers / without, "x no policy", 1.05)
    installed = scratch / "layered/installed"
    fleet = [shutil.copytree(installed, scratch / f"fleet/{number}") for number in range(FLEET)]
    update = process([CLI, "update", *fleet])
    yield against_copier(f"A policy change, {FLEET} repos", update, rounds=2, prepare=change_it)
