"""The real copier.yml, partials and launcher around a few toy hooks, in two versions."""

import json
import os
import re
import shutil
import subprocess
import sys

import yaml

from hookkit.agents.claude.registration import Registration
from tests.support import CHECKOUT, git

MANAGED = ".claude/hooks/managed"
RULES = f"{MANAGED}/hookkit.txt"
RULES_MODULE = f"{RULES}:hookkit/hooks/guard/rules.py"
SETTINGS = ".claude/settings.json"
ANSWERS = ".copier-answers.yml"
PROJECT = "templates/project"  # what the template renders
HOOKS = "templates/hookkit/hooks"

_RUNNER = """from hookkit import installed

run_custom_hook = None


def run_hooks(root, hooks, *details):
    for hook in filter(installed.HOOKS.get, hooks):
        __import__(f"hookkit.hooks.{hook.replace('-', '_')}.main", fromlist=["handle"]).handle()
    raise SystemExit
"""
_GUARD = """import sys

from hookkit.hooks.guard.rules import FORBIDDEN


def handle():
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
    return {
        name: handler
        for handler in handlers
        for name in Registration("", None, handler).hooks or [handler["command"]]
    }


def fire(folder, hook, stdin=""):
    """Runs a registered command as a client started in `folder` would."""
    env = {"CLAUDE_PROJECT_DIR": str(folder), "CLAUDE_HOOKS_PYTHON": sys.executable}
    argv = ["sh", "-c", handlers_of(folder)[hook]["command"]]
    options = {"capture_output": True, "text": True, "check": False}
    return subprocess.run(argv, input=stdin, env=os.environ | env, cwd=folder, **options)


def refuses(folder, word):
    """Whether the toy guard's rules refuse a word. A guard that cannot start fails the test."""
    answer = fire(folder, "guard", word)
    assert answer.stderr == "", answer.stderr
    return answer.returncode == 2


def copier(*args, cwd=None, code=0):
    argv = [sys.executable, "-m", "copier", *map(str, args), "--defaults", "--quiet"]
    done = subprocess.run(argv, cwd=cwd, capture_output=True, text=True, check=False)
    assert done.returncode == code, done.stderr
    return done


def _add_hook(folder, hook, event, script="def handle():\n    pass\n", **fields):
    handler = {"event": event, "timeout": 5, "onFailure": "continue", **fields}
    entry = {"id": hook, "summary": f"The {hook} toy.", "handlers": [handler]}
    place = folder / HOOKS / hook.replace("-", "_")
    write(place, "hook.yml", yaml.safe_dump(entry))
    for name, text in {"main.py": script, "__init__.py": "", "test.py.jinja": ""}.items():
        write(place, name, text)


def _set_profiles(folder, *hooks_added):
    for rank, name in enumerate(["minimal", "standard", "strict"], 1):
        hooks = [hook for added in hooks_added[:rank] for hook in added]
        entry = {"id": name, "rank": rank, "summary": f"Rank {rank}.", "hooks": hooks, "packs": []}
        write(folder, f"profiles/{name}.yml", yaml.safe_dump(entry))


def write_version_one(folder):
    def unused(parent, names):
        is_runtime = parent.endswith("hookkit")
        return [n for n in names if is_runtime and not n.startswith(("__init__", "loader", "inst"))]

    shutil.copytree(CHECKOUT / "templates", folder / "templates", ignore=unused)
    for name in ("api", "hooks/__init__", "runner/__init__"):
        write(folder, f"templates/hookkit/{name}.py", "")
    write(folder, "templates/hookkit/runner/start.py", _RUNNER)
    config = (CHECKOUT / "copier.yml").read_text()
    write(folder, "copier.yml", re.sub(r'(template_version: .*)"[\w.]+"', r'\1"1.0"', config))
    for stack, manifest in {"python": "pyproject.toml", "javascript": "package.json"}.items():
        entry = {"id": stack, "name": stack, "manifests": [manifest], "aliases": [stack[:2]]}
        write(folder, f"profiles/stacks/{stack}.yml", yaml.safe_dump(entry))
    write(folder, f"{HOOKS}/guard/rules.py", _RULES)
    _add_hook(folder, "guard", "PreToolUse", _GUARD, matcher="Bash", onFailure="block")
    write(folder, f"{HOOKS}/old_log/lines.py", "WIDTH = 80\n")
    _add_hook(folder, "old-log", "PostToolUse")
    _add_hook(folder, "gate", "Stop")
    _add_hook(folder, "bell", "Notification")
    _set_profiles(folder, ["guard"], ["old-log"], ["gate"])
    return folder


def write_version_two(folder):
    """Has a new rule, a new hook and a new matcher, and retires a hook."""
    edit(folder / "copier.yml", '"1.0"', '"2.0"')
    edit(folder / HOOKS / "guard/rules.py", "'one',", "'one', 'two',")
    _add_hook(folder, "guard", "PreToolUse", _GUARD, matcher="Bash|Read", onFailure="block")
    shutil.rmtree(folder / HOOKS / "old_log")
    _add_hook(folder, "new-log", "SessionEnd")
    _set_profiles(folder, ["guard"], ["new-log"], ["gate"])
    return folder
