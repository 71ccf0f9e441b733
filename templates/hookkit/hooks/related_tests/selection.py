"""Which tests belong to a file, for the test runners that cannot work that out."""

from __future__ import annotations

import os

from hookkit.system.fastjson import Json
from hookkit.system.hints import Sequence
from hookkit.system.text_files import read_text
from hookkit.system.wildcards import any_name_matches, literal
from hookkit.toolchain.project import Project
from hookkit.toolchain.tool import Tool

MAX_TEST_FILES = 20


def select_tests(project: Project, tool: Tool, paths: Sequence[str]) -> bool:
    """Fills in the tool's {tests}. False when there is nothing to run."""
    if not tool.takes("tests"):
        return True
    tests = (test for stack in tool.stacks for test in _tests_of(project, stack, tool.home, paths))
    tool.values["tests"] = [tool.argument(test) for test in dict.fromkeys(tests)]
    return bool(tool.values["tests"])


def stem_of(path: str, stacks: Sequence[Json]) -> str:
    """The name that other code knows a file by."""
    folder, name = os.path.split(path)
    globs = (glob for stack in stacks for glob in stack.get("tests", {}).get("named_by_folder", ()))
    return os.path.basename(folder) if any_name_matches(globs, name) else os.path.splitext(name)[0]


def _tests_of(project: Project, stack: Json, top: str, paths: Sequence[str]) -> list[str]:
    naming = stack.get("tests", {})
    tests, candidates = [], None
    for path in paths:
        if any_name_matches(naming.get("files", ()), os.path.basename(path)):
            tests.append(path)
            continue
        candidates = list(project.test_files(stack, top)) if candidates is None else candidates
        stem = stem_of(path, [stack])
        globs = [glob.replace("{stem}", literal(stem)) for glob in naming.get("named", ())]
        named = [test for test in candidates if any_name_matches(globs, os.path.basename(test))]
        related = named or _importers(candidates, naming.get("importing"), stem)
        related.sort(key=lambda test: -len(os.path.commonpath([test, path])))
        tests += related[:MAX_TEST_FILES]
    return tests


def _importers(tests: Sequence[str], pattern: str | None, stem: str) -> list[str]:
    if not pattern:
        return []
    mentions = [(test, text) for test in tests if stem in (text := read_text(test))]
    if not mentions:
        return []
    import re

    imports = re.compile(pattern.replace("{stem}", re.escape(stem)), re.MULTILINE)
    return [test for test, text in mentions if imports.search(text)]
