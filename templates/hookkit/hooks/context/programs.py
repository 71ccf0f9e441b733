"""The parts of the context that run a program: CI through gh, and the team's own commands."""

from __future__ import annotations

from concurrent.futures import ThreadPoolExecutor

from hookkit.core.call import Call
from hookkit.git.runner import git
from hookkit.hooks.context.policy import Settings
from hookkit.secrets.redaction import excerpt
from hookkit.system import fastjson
from hookkit.system.process import run_program

MAX_OUTPUT_CHARS = 3000
RUN_FIELDS = "databaseId,workflowName,displayTitle,conclusion,url"
FAILED = ("failure", "timed_out", "startup_failure")
QUIET_GH = {"GH_PROMPT_DISABLED": "1", "GH_NO_UPDATE_NOTIFIER": "1", "NO_COLOR": "1"}


def program_sections(call: Call, settings: Settings) -> list[str]:
    """All run at once, so the slowest sets the wait."""
    seconds = min(settings.deadline_seconds, call.seconds_left() - 3)
    with ThreadPoolExecutor(len(settings.commands) + 1) as pool:
        jobs = [pool.submit(_ci_failures, call, seconds)] if settings.ci else []
        jobs += [pool.submit(_own_command, call, text, seconds) for text in settings.commands]
    return [job.result() for job in jobs]


def _own_command(call: Call, command: str, seconds: float) -> str:
    label = f"`{excerpt(command, 100)}`"
    output = _output_of(call, label, ["sh", "-c", command], seconds).decode(errors="replace")
    text = excerpt(output.strip(), MAX_OUTPUT_CHARS)
    return f"Output of {label}:\n{text}" if text else ""


def _ci_failures(call: Call, seconds: float) -> str:
    """Of each workflow's last finished run on this branch, so a failure since fixed is left out."""
    branch = (git(call.project, "branch", "--show-current", seconds=2) or "").strip()
    argv = ["gh", "run", "list", "--limit=20", "--json", RUN_FIELDS]
    argv += [f"--branch={branch}"] if branch else []
    output = _output_of(call, "`gh run list`", argv, seconds)
    try:
        runs = fastjson.objects_in(fastjson.loads(output))
    except ValueError:
        return ""
    decided = [run for run in runs if run.get("conclusion") in (*FAILED, "success")]
    latest = {run.get("workflowName"): run for run in reversed(decided)}
    lines = [
        f'{workflow}, on "{excerpt(str(run.get("displayTitle")), 100)}": {run.get("url")} '
        f"(`gh run view {run.get('databaseId')} --log-failed`)"
        for workflow, run in latest.items()
        if run["conclusion"] in FAILED
    ]
    return "\n- ".join([f"CI last failed on {branch or 'this repo'}:", *lines]) if lines else ""


def _output_of(call: Call, label: str, argv: list[str], seconds: float) -> bytes:
    """Empty after a failure, which only the person is told of."""
    try:
        finished = run_program(argv, call.project, seconds, env=QUIET_GH)
    except OSError as error:
        problem = f"could not start ({error.strerror})"
    else:
        if not finished.timed_out and finished.code == 0:
            return finished.stdout
        problem = f"took over {seconds:g} s" if finished.timed_out else f"exited {finished.code}"
    call.tell_user(
        f"context: {label} {problem}, so it is left out. See [context] in .claude/hooks.toml."
    )
    return b""
