"""Puts questions to git, so that the user's settings change no answer and start no program.

Settings that decide what is true still count: ignore files, line endings, filters, safe.directory.
"""

from __future__ import annotations

import os
import time

from hookkit.core.call import Call
from hookkit.system.process import run_program

Answers = dict[tuple[str, ...], "str | None"]  # by folder and question

# An empty fsmonitor is off in every version. Before 2.36, `false` named a program.
_SETTINGS = f"""
    core.fsmonitor= core.quotePath=false column.ui=never i18n.logOutputEncoding=UTF-8
    color.ui=never color.diff=never color.status=never color.branch=never color.grep=never
    log.showSignature=false log.showRoot=true log.follow=false log.decorate=no format.pretty=medium
    diff.noprefix=false diff.mnemonicPrefix=false diff.srcPrefix=a/ diff.dstPrefix=b/
    diff.relative=false diff.orderFile={os.devnull} diff.submodule=short diff.interHunkContext=0
    status.showUntrackedFiles=normal status.relativePaths=true status.branch=false
""".split()
# Git sets several of these for its own hooks, and one of those may have started the agent.
_UNSET = """
    GIT_DIR GIT_WORK_TREE GIT_INDEX_FILE GIT_COMMON_DIR GIT_OBJECT_DIRECTORY GIT_NAMESPACE
    GIT_ALTERNATE_OBJECT_DIRECTORIES GIT_PREFIX GIT_CONFIG GIT_DIFF_OPTS GIT_EXTERNAL_DIFF
    GIT_LITERAL_PATHSPECS GIT_GLOB_PATHSPECS GIT_NOGLOB_PATHSPECS GIT_ICASE_PATHSPECS
    GIT_TRACE GIT_TRACE2 GIT_TRACE_SETUP GIT_TRACE_PERFORMANCE GIT_REDIRECT_STDOUT
""".split()
_ENVIRONMENT = {**dict.fromkeys(_UNSET), "LC_ALL": "C", "GIT_OPTIONAL_LOCKS": "0"}
_SHOWS_DIFFS = ("diff", "diff-tree", "log", "show")


class GitError(Exception):
    """Git could not answer: it is missing, was too slow or failed. That is never a no."""


class Git:
    """Git in one folder. All its answers must come within `seconds` from now."""

    def __init__(self, folder: str, seconds: float, answers: Answers | None = None) -> None:
        self.folder = folder
        self.env: dict[str, str] = {}
        self.settings: tuple[str, ...] = ()
        self._deadline = time.monotonic() + seconds
        self._answers = {} if answers is None else answers

    def at(self, folder: str) -> Git:
        other = Git(folder, self._deadline - time.monotonic(), self._answers)
        other.env = self.env
        return other

    def run(self, subcommand: str, *args: str, stdin: bytes = b"") -> bytes | None:
        """What git prints. None when it says no: by exit code 1, or as there is no repository."""
        settings = [word for setting in (*_SETTINGS, *self.settings) for word in ("-c", setting)]
        plain = ("--no-ext-diff", "--no-textconv") if subcommand in _SHOWS_DIFFS else ()
        argv = ["git", *settings, subcommand, *plain, *args]
        seconds, env = self._deadline - time.monotonic(), {**_ENVIRONMENT, **self.env}
        try:
            done = run_program(argv, self.folder, seconds, env=env, stdin=stdin)
        except (OSError, ValueError) as error:
            raise GitError(f"git did not start: {error}") from None
        if done.timed_out:
            raise GitError(f"`git {subcommand}` took too long")
        if done.code not in (0, 1) and b"not a git repository (or any" not in done.stderr:
            raise GitError(done.stderr.decode(errors="replace").strip().partition("\n")[0])
        return None if done.code else done.stdout

    def ask(self, *args: str) -> str | None:
        """The same as text, in which any file name survives. Each question is put only once."""
        question = (self.folder, *self.env.values(), *args)
        if question not in self._answers:
            output = self.run(*args)
            self._answers[question] = None if output is None else os.fsdecode(output)
        return self._answers[question]

    def line(self, *args: str) -> str:
        """An answer of one line. Empty for a no."""
        return (self.ask(*args) or "").removesuffix("\n")

    def names(self, subcommand: str, *args: str) -> list[str]:
        return [name for name in (self.ask(subcommand, "-z", *args) or "").split("\0") if name]

    def commit_at(self, name: str) -> str:
        return self.line("rev-parse", "-q", "--verify", "--end-of-options", name + "^{commit}")


def git_for(call: Call, folder: str) -> Git:
    """Shares its answers with all hooks of the call, and leaves them time to reply."""
    return Git(folder, call.seconds_left() / 2, call.worked_out.setdefault("git", {}))


def git(cwd: str, *args: str, seconds: float = 5) -> str | None:
    """What git prints, or None when it fails. Not for a verdict, which must know why."""
    try:
        return Git(os.fspath(cwd), seconds).ask(*args)
    except GitError:
        return None
