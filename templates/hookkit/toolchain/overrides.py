"""The commands that [[tools]] entries in hooks.toml put in place of detected ones."""

from __future__ import annotations

import os

from hookkit.system.wildcards import any_name_matches
from hookkit.toolchain.tool import Tool

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from hookkit.policy.tables import TeamTools
    from hookkit.system.fastjson import Json
    from hookkit.toolchain.project import Project

# What is known of a tool still holds when the team runs it with other options.
_INHERITED = ("passes", "finding", "says", "env_unless_set")


def overridden_tools(
    project: Project, path: str, job: str, stacks: Sequence[Json]
) -> list[Tool] | None:
    """None when no entry speaks of this job for this file. The deepest, then the last, wins."""
    for folder in project.tree.upwards(os.path.dirname(path)):
        for entry in reversed(project.overrides):
            # Where the tests need a command of their own, so would the related ones.
            key = "test" if job == "related" and job not in entry.commands else job
            if project.folder_of(entry) != folder or key not in entry.commands:
                continue
            command = entry.commands[key]
            if _applies(project, entry, path, stacks, key, command):
                is_off = not command or key != job
                return [] if is_off else [_listed_tool(project, entry, job, path)]
    return None


def _listed_tool(project: Project, entry: TeamTools, job: str, path: str) -> Tool:
    command = entry.commands[job]
    known = next((spec for _, spec in _known_as(project, job, command)), {})
    spec = {key: known[key] for key in _INHERITED if key in known}
    spec.update(
        job=job,
        command=command,
        fails=known.get("fails", [1]) if known else "any",
        from_policy=True,
    )
    folder = project.folder_of(entry)
    return Tool(project.tree, spec, project.stacks, folder, os.path.dirname(path))


def _applies(
    project: Project,
    entry: TeamTools,
    path: str,
    stacks: Sequence[Json],
    job: str,
    command: list[str],
) -> bool:
    name = os.path.basename(path)
    if entry.files is not None:
        # "*.py" also stands for what counts as Python under another name, such as its manifest.
        others = (stack["files"] for stack in stacks if not any_name_matches(stack["files"], name))
        stands_for_it = any(glob in entry.files for globs in others for glob in globs)
        return stands_for_it or any_name_matches(entry.files, name)
    if not command or job in ("test", "types"):
        return True
    # A Python formatter is not meant for the shell scripts beside the Python files.
    known = _known_as(project, job, command)
    if any(any_name_matches(spec.get("files", ()), name) for _, spec in known):
        return True
    meant = [stack for stack, _ in known] or project.stacks_at(project.folder_of(entry))
    return any(stack in (meant or stacks) for stack in stacks)


def _known_as(project: Project, job: str, command: list[str]) -> list[tuple[Json, Json]]:
    """The stacks' tools that a command names, as `poetry run pytest` names pytest."""
    programs = {os.path.basename(word) for word in command}
    return [
        (stack, spec)
        for stack in project.stacks
        for spec in stack["tools"]
        if spec["job"] == ("test" if job == "related" else job)
        and programs.issuperset(spec.get("name", (spec.get("command") or spec["piped"])[0]).split())
    ]
