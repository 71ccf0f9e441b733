"""Follows a task runner into the tasks that it runs. Each kind of task file has one reader."""

from __future__ import annotations

from hookkit.shell.command import Command, Context
from hookkit.shell.syntax import LimitError
from hookkit.shell.tasks.running import Runner

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookkit.shell.walking import Walking


def follow_task(walker: Walking, command: Command, context: Context) -> bool:
    """Whether the command turned out to run tasks, and so nothing else."""
    runner = Runner(walker, command, context)
    try:
        _follow(runner)
    except (LimitError, RecursionError):
        if context.scripts:
            raise
        walker.reading.unread.append((command.text, "its tasks are nested or expand too far"))
    return runner.has_run


def _follow(runner: Runner) -> None:
    command = runner.command
    if command.program in ("make", "gmake"):
        from hookkit.shell.tasks.make import follow
    elif command.program == "just":
        from hookkit.shell.tasks.just import follow
    elif command.program in ("task", "go-task"):
        from hookkit.shell.tasks.taskfile import follow
    elif command.program == "mise":
        from hookkit.shell.tasks.mise import follow
    else:
        from hookkit.shell.tasks.packages import follow
    follow(runner)
