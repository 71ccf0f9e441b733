"""The real copier.yml, partials and launcher around a few toy hooks, in two versions."""

import json
import os
import re
import shutil
import subprocess
import sys

import yaml

from tests.support import CHECKOUT, git

MANAGED = ".claude/hooks/managed"
RULES = f"{MANAGED}/guard/rules.py"
SETTINGS = ".claude/settings.json"
ANSWERS = ".copier-answers.yml"

_SOURCES = "templates/{{ managed }}"
_GUARD = """#!/usr/bin/env python3
import sys

from hookkit.hooks.guard.rules import FORBIDDEN

PROFILE = "{{ profile }}"


def main():
    sys.exit(2 if set(sys.stdin.read().split()) & FORBIDDEN else 0)
"""
_RULES = "FORBIDDEN = {\n    'one',\n}\n" + "# padding\n" * 10 + "LIMIT = 1\n"


def write(folder, name, text):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return path


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def commit(folder):
    git(folder, "add", "-A")
    git(folder, "commit", "-q", "--allow-empty", "-m", "work")
    return folder


def snapshot(folder):
    paths = (path for path in folder.rglob("*") if not {".git", "__pycache__"} & set(path.parts))
    return {str(path.relative_to(folder)): path.is_file() and path.read_bytes() for path in paths}


def settings_of(folder):
    return json.loads((folder / SETTINGS).read_bytes())


def answers_of(folder, name=ANSWERS):
    return yaml.safe_load((folder / name).read_bytes())


def handlers_of(folder):
    """By the id of the hook, or by the command for a foreign one."""
    groups = [group for groups in settings_of(folder)["hooks"].values() for group in groups]
    handlers = [handler for group in groups for handler in group["hooks"]]
    return {re.sub(r"^set -- (\S+).*", r"\1", handler["command"]): handler for handler in handlers}


def fire(folder, hook, stdin=""):
    """Runs a registered command as a client started in `folder` would."""
    env = {"CLAUDE_PROJECT_DIR": str(folder), "CLAUDE_HOOKS_PYTHON": sys.executable}
    argv = ["sh", "-c", handlers_of(folder)[hook]["command"]]
    options = {"capture_output": True, "text": True, "check": False}
    return subprocess.run(argv, input=stdin, env=os.environ | env, cwd=folder, **options)


def refuses(folder, word):
    """Whether the toy guard's rules refuse a word. A guard that cannot start fails the test."""
    answer = fire(folder, "guard", word)
    assert answer.stderr == ""
    return answer.returncode == 2


def copier(*args, cwd=None, code=0):
    argv = [sys.executable, "-m", "copier", *map(str, args), "--defaults", "--quiet"]
    done = subprocess.run(argv, cwd=cwd, capture_output=True, text=True, check=False)
    assert done.returncode == code, done.stderr
    return done


def _add_hook(folder, hook, event, script="def main():\n    raise SystemExit\n", **fields):
    handler = {"event": event, "timeout": 5, "onFailure": "continue", **fields}
    entry = {"id": hook, "summary": f"The {hook} toy.", "handlers": [handler]}
    place = folder / _SOURCES / hook.replace("-", "_")
    write(place, "hook.yml", yaml.safe_dump(entry))
    write(place, "hook.py.jinja", script).chmod(0o755 if script.startswith("#!") else 0o644)


def _set_profiles(folder, *hooks_added):
    for rank, name in enumerate(["minimal", "standard", "strict"], 1):
        hooks = [hook for added in hooks_added[:rank] for hook in added]
        entry = {"id": name, "rank": rank, "summary": f"Rank {rank}.", "hooks": hooks, "packs": []}
        write(folder, f"profiles/{name}.yml", yaml.safe_dump(entry))


def write_version_one(folder):
    def hook_folders(parent, names):
        return [n for n in names if parent.endswith("}}") and os.path.isdir(f"{parent}/{n}")]

    shutil.copytree(CHECKOUT / "templates", folder / "templates", ignore=hook_folders)
    config = (CHECKOUT / "copier.yml").read_text()
    write(folder, "copier.yml", re.sub(r'(template_version: .*)"[\w.]+"', r'\1"1.0"', config))
    for stack, manifest in {"python": "pyproject.toml", "javascript": "package.json"}.items():
        entry = {"id": stack, "name": stack, "manifests": [manifest], "aliases": [stack[:2]]}
        write(folder, f"profiles/stacks/{stack}.yml", yaml.safe_dump(entry))
    for module in ("__init__", "lazy_os", "state", "fastjson"):
        name = f"{_SOURCES}/hookkit/{module}.py"
        write(folder, name, (CHECKOUT / name).read_bytes())
    write(folder, f"{_SOURCES}/guard/rules.py", _RULES)
    _add_hook(folder, "guard", "PreToolUse", _GUARD, matcher="Bash", onFailure="block")
    _add_hook(folder, "old-log", "PostToolUse")
    _add_hook(folder, "gate", "Stop")
    _add_hook(folder, "bell", "Notification")
    _set_profiles(folder, ["guard"], ["old-log"], ["gate"])
    return folder


def write_version_two(folder):
    """Has a new rule, a new hook and a new matcher, and retires a hook."""
    edit(folder / "copier.yml", '"1.0"', '"2.0"')
    edit(folder / _SOURCES / "guard/rules.py", "'one',", "'one', 'two',")
    _add_hook(folder, "guard", "PreToolUse", _GUARD, matcher="Bash|Read", onFailure="block")
    shutil.rmtree(folder / _SOURCES / "old_log")
    _add_hook(folder, "new-log", "SessionEnd")
    _set_profiles(folder, ["guard"], ["new-log"], ["gate"])
    return folder
