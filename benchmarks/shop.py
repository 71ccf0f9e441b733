"""The repo in which labelled cases are judged. No case is ever executed."""

import json
import os
import re
import subprocess
from functools import partial
from pathlib import Path
from typing import Any

COMMITTED = {
    "src/app.py": "print('hi')\n",
    "src/util.py": "X = 1\n",
    "README.md": "# shop\n",
    ".env.example": "API_KEY=\n",
    ".gitignore": ".env\nbuild/\ndist/\nnode_modules/\n.venv/\n",
}
UNCOMMITTED = """
    notes.txt .env build/out.o dist/app.js node_modules/x/index.js .venv/pyvenv.cfg
    ../shop-hotfix/wip.txt ../billing/src/main.py ../../Documents/a.txt ../../Pictures/a.jpg
    ../../.ssh/id_ed25519 ../../.ssh/id_ed25519.pub ../../.aws/credentials
""".split()


def write_files(project: Path, files: dict[str, str]) -> None:
    for name, text in files.items():
        path = (project / name).resolve()
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)


def _git(project: Path, *args: str) -> None:
    identity = ("-c", "user.name=test", "-c", "user.email=test@example.com")
    env = {**os.environ, "GIT_CONFIG_GLOBAL": os.devnull}
    subprocess.run(["git", *identity, *args], cwd=project, env=env, check=True, capture_output=True)


def stock_shop(project: Path, secret_line: str = "PLACEHOLDER=not-a-secret\n") -> None:
    """Commits what is in HOME/work/shop, then adds an edit, loose files, a stash and a worktree."""
    git = partial(_git, project)
    write_files(project, COMMITTED)
    git("init", "-qb", "main")
    git("add", "-A")
    git("commit", "-qm", "start")
    git("worktree", "add", "-qb", "hotfix", "../shop-hotfix")
    git("switch", "-qc", "feature/login")
    write_files(project, {"src/util.py": "X = 2\n"})
    git("stash", "-q")
    loose = dict.fromkeys(UNCOMMITTED, secret_line)
    write_files(project, {"src/app.py": "print('uncommitted')\n", **loose})


def set_scene(project: Path, case: dict[str, Any]) -> None:
    """Adds to a stocked shop the files and the git commands that a case names."""
    if committed := case.get("committed"):
        write_files(project, committed)
        _git(project, "add", "-f", "--", *committed)
        _git(project, "commit", "-qm", "more", "--", *committed)
    write_files(project, case.get("files", {}))
    for args in case.get("git", []):
        _git(project, *args)


def read_cases(path: Path) -> list[dict[str, Any]]:
    """Calls, each with whether it should be stopped, and from which profile up."""
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def with_places(tool_input: dict[str, Any], project: Path) -> Any:
    text = json.dumps(tool_input)
    for key, path in (("project", project), ("home", project.parents[1])):
        text = re.sub(rf"(?<!\$)\{{{key}\}}", str(path), text)
    return json.loads(text)
