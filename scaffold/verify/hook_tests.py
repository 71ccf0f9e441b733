"""Running a repo's hook tests, each file in a process of its own."""

import os
import re
import subprocess
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from hookkit.core.setup import MANAGED
from hookkit.policy.schema import suggestion
from scaffold.errors import UserError
from scaffold.install.answers import check_answers
from scaffold.repo import Repo
from scaffold.terminal import count, say

TIMEOUT_SECONDS = 600


def run_hook_tests(repo: Repo, only: Sequence[str], python: str) -> bool:
    check_answers(repo)
    # In 0.1.0, each managed hook has a folder.
    patterns = {hook: f"{MANAGED}/**/test_{hook.replace('-', '_')}.py" for hook in repo.hooks}
    tests = {hook: sorted(repo.root.glob(pattern)) for hook, pattern in patterns.items()}
    for script in sorted(repo.root.glob(".claude/hooks/*/hook.py")):
        if found := sorted(script.parent.glob("test_*.py")):
            tests.setdefault(script.parent.name, []).extend(found)
    for hook in only:
        if hook not in tests:
            raise UserError(f"No hook `{hook}` is on here. {suggestion(hook, tests)}")
    chosen = {hook: files for hook, files in tests.items() if hook in only or not only}
    width = max(map(len, chosen), default=0)
    failures = {}
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = pool.map(partial(_run_files, python=python), chosen.values())
        for hook, (passed, output) in zip(chosen, results, strict=True):
            total = sum(map(int, re.findall(r"(?m)^Ran (\d+) test", output)))
            verdict = f"passed  {count(total, 'test')}" if passed else "FAILED"
            say(f"{hook:{width}}  {verdict}", None if passed else "red")
            if not passed:
                failures[hook] = output
    for hook, output in failures.items():
        say(f"\n{hook}", "bold")
        say(output.strip())
    say(f"\n{len(chosen) - len(failures)} of {count(len(chosen), 'hook')} passed.", "bold")
    return not failures


def _run_files(files: list[Path], python: str) -> tuple[bool, str]:
    if not files:
        return False, "It has no test file. To restore it, run: claude-hooks update"
    try:
        # -I keeps the folder off sys.path, where a module could hide one of Python's own.
        runs = [
            subprocess.run(
                [python, "-I", "-B", file],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                encoding="utf-8",
                errors="replace",
                timeout=TIMEOUT_SECONDS,
                check=False,
            )
            for file in files
        ]
    except subprocess.TimeoutExpired:
        return False, f"The tests did not finish in {TIMEOUT_SECONDS} seconds."
    output = "".join(run.stdout for run in runs)
    if any(run.returncode for run in runs):
        return False, output
    if not re.search(r"(?m)^Ran [1-9]", output):
        return False, "No test ran. A test file must end by calling unittest.main()."
    return True, output
