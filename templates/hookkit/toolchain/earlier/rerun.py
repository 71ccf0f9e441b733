"""Runs a check on a copy of the project as it was before the changes."""

from __future__ import annotations

import os
import shutil
import tempfile

from hookkit.git.runner import GitError
from hookkit.system.hints import Sequence
from hookkit.toolchain.earlier.failures import Failure, failures_in
from hookkit.toolchain.earlier.python_start import SITECUSTOMIZE
from hookkit.toolchain.earlier.scratch import Scratch, UnsureError
from hookkit.toolchain.earlier.span import Span
from hookkit.toolchain.runner import FINDINGS, Outcome, run_on_files
from hookkit.toolchain.tool import Tool
from hookkit.toolchain.tree import Tree

# No package manager may point the person's environment at the copy, or make one for it.
_LEAVE_ENVIRONMENTS = {"UV_NO_SYNC": "1", "POETRY_VIRTUALENVS_CREATE": "false"}


def failures_before(span: Span, tool: Tool, files: Sequence[str], deadline: float) -> list[Failure]:
    """None are listed unless the check is known to have seen the earlier files alone."""
    try:
        folder = os.path.realpath(tempfile.mkdtemp(prefix="claude-hooks-"))
    except OSError:
        return []
    try:
        scratch = Scratch(span, os.path.join(folder, "copy"), deadline)
        _prepare_python(span, scratch, folder)
        files = [path for path in map(scratch.moved, files) if os.path.exists(path)]
        outcome = run_on_files(_ToolInCopy(tool, scratch, folder), files, deadline)
        is_seen = outcome.kind == FINDINGS and _kept_to_the_copy(span, scratch, folder, outcome)
        return failures_in(outcome) if is_seen else []
    except (UnsureError, OSError, GitError, RecursionError):
        return []
    finally:
        shutil.rmtree(folder, ignore_errors=True)


class _ToolInCopy(Tool):
    def __init__(self, tool: Tool, scratch: Scratch, folder: str) -> None:
        vars(self).update(vars(tool))
        self._original, self._scratch, self._folder = tool, scratch, folder
        self.tree = Tree(scratch.root)
        self.home, self.cwd = scratch.moved(tool.home), scratch.moved(tool.cwd)
        self.source_folder = scratch.moved(tool.source_folder)
        self.values = {
            name: scratch.moved(value)
            if isinstance(value, str)
            else [path for path in value if os.path.exists(os.path.join(self.cwd, path))]
            for name, value in tool.values.items()
        }
        if tool.values.get("tests") and not self.values["tests"]:
            raise UnsureError("all of these tests are new")

    def environment(self) -> dict[str, str | None]:
        usual = {**os.environ, **self._original.environment()}
        env = {name: value and self._scratch.moved(value) for name, value in usual.items()}
        env["PYTHONPATH"] = os.pathsep.join(filter(None, [self._folder, env.get("PYTHONPATH")]))
        # Cargo would take what it built from the changes for up to date.
        target = os.path.join(self._folder, "target")
        return {**env, **_LEAVE_ENVIRONMENTS, "CARGO_TARGET_DIR": target, "PWD": self.cwd}


def _prepare_python(span: Span, scratch: Scratch, folder: str) -> None:
    given = {
        "PROJECT": scratch.project,
        "COPY": scratch.root,
        "CHANGED": set(span.earlier_copies()),
        "SINCE": scratch.since,
        "UNSURE": os.path.join(folder, "unsure"),
    }
    with open(os.path.join(folder, "sitecustomize.py"), "w", encoding="ascii") as file:
        file.writelines(
            [*(f"{name} = {value!a}\n" for name, value in given.items()), SITECUSTOMIZE]
        )


def _kept_to_the_copy(span: Span, scratch: Scratch, folder: str, outcome: Outcome) -> bool:
    if os.path.exists(os.path.join(folder, "unsure")):
        return False
    if outcome.output.startswith("It printed nothing"):  # so the copy itself may be the cause
        return False
    if any(path in outcome.output for path in span.paths):
        return False
    tool = outcome.tool
    if "finding" in tool.spec and not tool.spec.get("from_policy"):
        return True
    # A script may start its tests in a container, or a Python that ignores PYTHONPATH.
    is_python = any(path.endswith(".py") for path in span.paths)
    is_redirected = not is_python or os.path.exists(os.path.join(folder, "started"))
    return scratch.was_read(() if is_redirected else span.paths)
