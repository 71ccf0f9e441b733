"""Which stack and package a file belongs to, and which tools that package configures."""

from __future__ import annotations

import os

from hookkit.policy.tables import Policy
from hookkit.system.fastjson import Json
from hookkit.system.hints import Iterator, Sequence
from hookkit.system.patterns import covers
from hookkit.system.wildcards import any_name_matches, matching
from hookkit.toolchain.excludes import Excludes
from hookkit.toolchain.languages import stacks_of
from hookkit.toolchain.tool import Tool
from hookkit.toolchain.tree import Tree

FILE_JOBS = ("format", "lint", "related")


class Project:
    def __init__(self, root: str, stacks: Sequence[Json], policy: Policy) -> None:
        self.tree = Tree(root)
        self.stacks = stacks
        self.overrides = policy.tools
        self.manifests = [glob for stack in stacks for glob in stack["manifests"]]
        excluded: dict[str, list[str]] = {}
        for entry in self.overrides:
            excluded.setdefault(self.tree.absolute(entry.package), []).extend(entry.exclude)
        self.excludes = Excludes(self.tree, self.manifests, excluded)

    def tools_for(self, path: str, job: str) -> list[Tool]:
        """The tools that do a job for a file. hooks.toml wins over what is detected."""
        if self.excludes.is_foreign(path):
            return []
        folder = os.path.dirname(path)
        stacks = stacks_of(path, self.stacks)
        if not stacks and job not in FILE_JOBS:  # a manifest or a fixture counts for its package
            stacks = self.stacks_around(folder)
        tools = None
        if self.overrides:
            from hookkit.toolchain.overrides import Overrides

            tools = Overrides(self.tree, self.stacks, self.overrides).tools_for(path, job, stacks)
        if tools is None:
            wanted = self.stacks if job == "format" else stacks  # Prettier formats CSS, too
            tools = [
                tool
                for stack in wanted
                for tool in self._detect(stack, path, job, stack in stacks)
                if not self._is_excluded_by(tool, path)
            ]
        if tools and job in ("format", "lint") and self.excludes.is_generated(path):
            return []
        above = set(self.tree.upwards(folder))
        entries = [entry for entry in self.overrides if self.tree.absolute(entry.package) in above]
        for tool in tools:
            tool.passed_on = [name for entry in entries for name in entry.pass_env]
        return tools

    def stacks_around(self, folder: str) -> list[Json]:
        """Those of the nearest package."""
        package = self.tree.nearest(folder, self.manifests) or self.tree.root
        return self.tree.stacks_at(package, self.stacks)

    def package_of(self, folder: str, stack: Json) -> str:
        return self.tree.nearest(folder, stack["manifests"]) or self.tree.root

    def walk(self, top: str) -> Iterator[tuple[str, list[str]]]:
        """The project's own folders from `top` down, shallow ones first, with their files."""
        from hookkit.system.file_walk import entries_in

        folders = [top]
        for folder in folders:
            entries = entries_in(folder)
            inner = {entry.name for entry in entries if entry.is_dir(follow_symlinks=False)}
            yield folder, [entry.name for entry in entries if entry.name not in inner]
            below = (os.path.join(folder, name) for name in sorted(inner))
            folders.extend(p for p in below if not self.excludes.is_foreign(p, is_folder=True))

    def test_files(self, stack: Json, top: str) -> Iterator[str]:
        naming = stack.get("tests", {})
        for folder, names in self.walk(top):
            holds_only_tests = os.path.basename(folder) in naming.get("folders", ())
            patterns = ["*"] if holds_only_tests else naming.get("files", ())
            tests = sorted({name for pattern in patterns for name in matching(pattern, names)})
            sources = (name for name in tests if any_name_matches(stack["files"], name))
            yield from (os.path.join(folder, name) for name in sources)

    def _detect(self, stack: Json, path: str, job: str, is_its_file: bool) -> list[Tool]:
        folder, name = os.path.split(path)
        is_test = job in ("test", "related")
        specs = [
            spec
            for spec in stack["tools"]
            if spec["job"] == ("test" if is_test else job)
            and (any_name_matches(spec["files"], name) if "files" in spec else is_its_file)
        ]
        if not specs:
            return []
        # A conftest.py deep in the tests does not say where to run them from.
        start = self.package_of(folder, stack) if is_test and stack["manifests"] else folder
        home, specs = self._configured(specs, start)
        chosen = specs if job == "lint" else specs[:1]
        home = home or self.package_of(folder, stack)
        chosen = [self._variant(spec, home) for spec in chosen]
        if job == "related":
            chosen = [related for spec in chosen if (related := _related(spec, home, path))]
        return [self._prepare(Tool(self.tree, spec, [stack], home, folder)) for spec in chosen]

    def _configured(self, specs: list[Json], start: str) -> tuple[str | None, list[Json]]:
        """The nearest folder that configures any of the tools. Failing that, the defaults."""
        for folder in self.tree.upwards(start):
            specs = [s for s in specs if not self.tree.marked_by(folder, s.get("unless", ()))]
            if found := [s for s in specs if self.tree.marked_by(folder, s.get("when", ()))]:
                return folder, found
        return None, [spec for spec in specs if not spec.get("when")]

    def _variant(self, spec: Json, home: str) -> Json:
        """A workspace above the package may decide, as its lock file names the package manager."""
        for folder in self.tree.upwards(home):
            for variant in spec.get("variants", ()):
                if self.tree.marked_by(folder, variant["when"]):
                    return {**spec, **variant}
        return spec

    def _prepare(self, tool: Tool) -> Tool:
        [stack] = tool.stacks
        if tool.takes("config"):
            tool.values["config"] = self.tree.marked_by(tool.home, tool.spec["when"]) or ""
        if tool.takes("package"):
            # One configuration can serve many packages, and their tests can be anywhere below it.
            package = self.package_of(tool.source_folder, stack)
            narrows = package != tool.home and any(self.test_files(stack, package))
            tool.values["package"] = [tool.argument(package) + os.sep] if narrows else []
        if tool.takes("tests") and tool.job == "test":
            tool.values["tests"] = [tool.argument(p) for p in self.test_files(stack, tool.home)]
        for name, source in tool.spec.get("values", {}).items():
            above = self.tree.upwards(tool.source_folder)
            found = (value for up in above for value in self._settings(up, source["from"]))
            tool.values[name] = next(found, source["default"])
        return tool

    def _is_excluded_by(self, tool: Tool, path: str) -> bool:
        """Applies the excludes that a tool would pass over for a file that it is given by name."""
        spec, relative = tool.spec, os.path.relpath(path, tool.home).replace(os.sep, "/")
        if "ignore_file" in spec and self.excludes.is_listed(path, spec["ignore_file"]):
            return True
        globs = self._settings(tool.home, spec.get("exclude_globs", ()))
        anchored = [glob[1:] if glob.startswith("./") else glob for glob in globs]
        if covers(anchored, relative):
            return True
        regexes = self._settings(tool.home, spec.get("exclude_regexes", ()))
        return any(_is_found(regex, f"/{relative}") for regex in regexes)

    def _settings(self, folder: str, sources: Sequence[str]) -> list[str]:
        if not sources:
            return []
        from hookkit.toolchain.config_values import read_values

        return read_values(self.tree, folder, sources)


def _related(test_spec: Json, home: str, path: str) -> Json | None:
    parts = os.path.relpath(path, home).split(os.sep)
    for way in test_spec.get("related", ()):
        if covers(way.get("files", ["*"]), "/".join(parts)):
            return {**test_spec, **way, "job": "related"}
    return None


def _is_found(regex: str, text: str) -> bool:
    import re

    try:
        return bool(regex and re.search(regex, text, re.VERBOSE if "\n" in regex else 0))
    except re.error:  # the tool itself will complain
        return False
