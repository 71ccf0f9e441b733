"""Holds the import boundaries."""

import ast
import json
import subprocess
import sys

import pytest

from scaffold import HOOK_SOURCES
from scaffold.template.catalogue import Catalogue

SOURCES = sorted(path.relative_to(HOOK_SOURCES) for path in HOOK_SOURCES.rglob("*.py"))
SLOW_TO_IMPORT = {"re", "json", "subprocess", "pathlib", "typing", "enum", "collections"}


def imported_packages(path):
    for node in ast.walk(ast.parse(path.read_bytes(), feature_version=(3, 9))):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module.partition(".")[0]


def test_a_hook_imports_only_the_standard_library_the_runtime_and_itself():
    strays = {
        str(source): foreign
        for source in SOURCES
        if (
            foreign := set(imported_packages(HOOK_SOURCES / source))
            - {*sys.stdlib_module_names, "hookkit", source.parts[0]}
        )
    }
    assert strays == {}


@pytest.mark.parametrize("hook", Catalogue().hooks)
def test_a_hook_is_one_folder(hook):
    folder = hook.replace("-", "_")
    expected = {"hook.yml", "canary.yml", "hook.py.jinja", "main.py", f"test_{folder}.py.jinja"}
    assert expected <= {path.name for path in (HOOK_SOURCES / folder).iterdir()}


def test_every_hook_of_a_profile_exists():
    catalogue = Catalogue()
    assert all(set(entry["hooks"]) <= set(catalogue.hooks) for entry in catalogue.profiles.values())


def modules_loaded_by(*argv, **options):
    argv = [sys.executable, "-X", "importtime", *argv]
    done = subprocess.run(argv, capture_output=True, text=True, check=True, **options)
    return {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}


@pytest.mark.parametrize(
    "command", ["git status", "grep -rn TODO . | head", "npm test > log 2>&1", "cat a.txt", "ls"]
)
def test_an_everyday_command_loads_nothing_slow(make_sandbox, command):
    sandbox = make_sandbox("strict")
    call = sandbox.payload("PreToolUse", tool_name="Bash", tool_input={"command": command})
    entry = sandbox.project / ".claude/hooks/managed/guard/hook.py"
    assert not modules_loaded_by("-I", "-S", entry, input=json.dumps(call)) & SLOW_TO_IMPORT


def test_help_loads_neither_copier_nor_the_questionnaire():
    assert not modules_loaded_by("-m", "scaffold", "--help") & {"copier", "questionary", "jinja2"}
