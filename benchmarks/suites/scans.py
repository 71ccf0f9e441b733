"""secret-scan, push-audit, and the redaction that shares their patterns."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.harness import Figure, Job, against_floor, hook_call, medians, set_up_sandbox
from hookkit.secrets.redaction import redact
from hookkit.testing import Sandbox

COMMON_PATH = 2
MODULE = "".join(f"def step_{n}(value):\n    return value + {n}\n\n\n" for n in range(25))
HOSTILE = ("a", " ", '"', "\\", "://a:", 'echo "', " --pass", "key=\\", "mysql ", "sk-", "eyJ")


def run(scratch: Path) -> Iterator[Figure]:
    sandbox = set_up_sandbox(scratch, "--profile", "strict")
    yield from _secret_scan(sandbox)
    yield from _push_audit(sandbox)
    yield _growth_of_redaction()


def _secret_scan(sandbox: Sandbox) -> Iterator[Figure]:
    def write(content: str) -> Job:
        call = {"file_path": str(sandbox.project / "src/a.py"), "content": content}
        return hook_call(sandbox, "secret-scan", "PreToolUse", tool_name="Write", tool_input=call)

    prompt = hook_call(sandbox, "secret-scan", "UserPromptSubmit", prompt="Fix the token parser.")
    yield against_floor("secret-scan, a prompt", prompt, COMMON_PATH)
    status = {"tool_name": "Bash", "tool_input": {"command": "git status"}}
    command = hook_call(sandbox, "secret-scan", "PreToolUse", (0,), **status)
    yield against_floor("secret-scan, a command", command, COMMON_PATH)
    yield against_floor("secret-scan, a 100-line file", write(MODULE), COMMON_PATH)
    yield against_floor("secret-scan, a 1 MB file", write(MODULE * 1000), rounds=10)


def _push_audit(sandbox: Sandbox) -> Iterator[Figure]:
    def bash(command: str) -> Job:
        call = {"command": command}
        return hook_call(sandbox, "push-audit", "PreToolUse", tool_name="Bash", tool_input=call)

    yield against_floor("push-audit, git status", bash("git status"), COMMON_PATH)
    for number in range(2000):
        sandbox.write(f"src/part{number // 100}/module{number}.py", f"# {number}\n{MODULE}")
    sandbox.commit_all()
    yield against_floor("push-audit, a first push of 200,000 lines", bash("git push"), rounds=3)
    sandbox.git("update-ref", "refs/remotes/origin/main", "HEAD")
    sandbox.write("src/new.py", MODULE)
    chain = bash("git add -A && git commit -m work && git push")
    yield against_floor("push-audit, add, commit and push of one file", chain, rounds=10)
    sandbox.commit_all()
    yield against_floor("push-audit, a push of one file", bash("git push"), rounds=10)


def _growth_of_redaction() -> Figure:
    growth = {}
    for piece in HOSTILE:
        texts = ['password=" -stdin @ -p echo "' + piece * count for count in (10_000, 40_000)]
        small, large = medians([partial(redact, text) for text in texts], rounds=3)
        growth[piece] = large / small
    worst = max(growth, key=growth.__getitem__)
    name = "redaction, time for 4x the hostile text"
    return Figure(name, growth[worst], "x", at_most=6, detail=f"worst on `{worst}`")
