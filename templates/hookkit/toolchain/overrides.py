"""The commands that [[tools]] entries in hooks.toml put in place of detected ones."""

from __future__ import annotations

import os

from hookkit.policy.tables import TeamTools
from hookkit.system.fastjson import Json
from hookkit.system.hints import Sequence
from hookkit.system.wildcards import any_name_matches
from hookkit.toolchain.tool import Tool, command_of
from hookkit.toolchain.tree import Tree

# What is known of a tool still holds when the team runs it with other options.
_INHERITED = ("passes", "finding", "says", "env_unless_set")


class Overrides:
    def __init__(self, tree: Tree, stacks: Sequence[Json], entries: Sequence[TeamTools]) -> None:
        self._tree = tree
        self._stacks = stacks
        self._entries = entries

    def tools_for(self, path: str, job: str, stacks: Sequence[Json]) -> list[Tool] | None:
        """None when no entry speaks of this job for this file. The deepest, then last, wins."""
        for folder in self._tree.upwards(os.path.dirname(path)):
            for entry in reversed(self._entries):
                # Where the tests need a command of their own, so would the related ones.
                key = "test" if job == "related" and job not in entry.commands else job
                if self._tree.absolute(entry.package) != folder or key not in entry.commands:
                    continue
                if self._applies(entry, key, os.path.basename(path), stacks):
                    command = entry.commands.get(job)
                    return [self._tool(job, command, folder, path)] if command else []
        return None

    def _tool(self, job: str, command: list[str], folder: str, path: str) -> Tool:
        known = next((spec for _, spec in self._known_as(job, command)), {})
        spec = {key: known[key] for key in _INHERITED if key in known}
        fails = known.get("fails", [1]) if known else "any"
        spec.update(job=job, command=command, fails=fails, from_policy=True)
        return Tool(self._tree, spec, self._stacks, folder, os.path.dirname(path))

    def _applies(self, entry: TeamTools, job: str, name: str, stacks: Sequence[Json]) -> bool:
        if entry.files is not None:
            # "*.py" also stands for what counts as Python under another name, such as its manifest.
            others = (s["files"] for s in stacks if not any_name_matches(s["files"], name))
            stands_for_it = any(glob in entry.files for globs in others for glob in globs)
            return stands_for_it or any_name_matches(entry.files, name)
        if not entry.commands[job] or job in ("test", "types"):
            return True
        # A Python formatter is not meant for the shell scripts beside the Python files.
        known = self._known_as(job, entry.commands[job])
        if any(any_name_matches(spec.get("files", ()), name) for _, spec in known):
            return True
        folder = self._tree.absolute(entry.package)
        meant = [stack for stack, _ in known] or self._tree.stacks_at(folder, self._stacks)
        return any(stack in (meant or stacks) for stack in stacks)

    def _known_as(self, job: str, command: list[str]) -> list[tuple[Json, Json]]:
        """The stacks' tools that a command names, as `poetry run pytest` names pytest."""
        programs = {os.path.basename(word) for word in command}
        return [
            (stack, spec)
            for stack in self._stacks
            for spec in stack["tools"]
            if spec["job"] == ("test" if job == "related" else job)
            and programs.issuperset(spec.get("name", command_of(spec)[0]).split())
        ]
