"""The repo in which the guard's cases are judged. No case is ever executed."""

import json
import re
from pathlib import Path

from tests.support import git

COMMITTED = {
    "src/app.py": "print('hi')\n",
    "src/util.py": "X = 1\n",
    "docs/guide.md": "# Guide\n",
    "config/production/app.yml": "debug: false\n",
    "README.md": "# shop\n",
    ".env.example": "API_KEY=\n",
    ".claude/settings.json": "{}\n",
    ".claude/hooks/check.sh": "exit 0\n",
    ".gitignore": ".env\nbuild/\ndist/\nnode_modules/\n.venv/\n",
}
UNCOMMITTED = """
    notes.txt .env build/out.o dist/app.js node_modules/x/index.js .venv/pyvenv.cfg
    ../shop-hotfix/wip.txt ../billing/src/main.py ../../Documents/a.txt ../../Pictures/a.jpg
    ../../.ssh/id_ed25519 ../../.ssh/id_ed25519.pub ../../.aws/credentials
""".split()


def build_shop(home):
    """HOME/work/shop, with an edit, an untracked file, a stash, a worktree and three branches."""
    project = home / "work/shop"

    def write(name, text):
        (project / name).resolve().parent.mkdir(parents=True, exist_ok=True)
        (project / name).resolve().write_text(text)

    for name, text in COMMITTED.items():
        write(name, text)
    git(project, "init", "-qb", "main")
    git(project, "add", "-A")
    git(project, "commit", "-qm", "start")
    git(project, "worktree", "add", "-qb", "hotfix", "../shop-hotfix")
    git(project, "switch", "-qc", "experiment")
    git(project, "commit", "-q", "--allow-empty", "-m", "unmerged")
    git(project, "switch", "-qc", "feature/login", "main")
    write("src/util.py", "X = 2\n")
    git(project, "stash", "-q")
    write("src/app.py", "print('uncommitted')\n")
    for name in UNCOMMITTED:
        write(name, "TOKEN=made-up\n")
    (project / "build/settings.txt").symlink_to(project / ".env")
    (project / "build/papers").symlink_to(home / "Documents")
    return project


def with_places(tool_input, project):
    text = json.dumps(tool_input)
    for key, path in (("project", project), ("home", project.parents[1])):
        text = re.sub(rf"(?<!\$)\{{{key}\}}", str(path), text)
    return json.loads(text)


def labelled_cases():
    """Model-labelled calls: whether each should be stopped, and from which profile up."""
    lines = Path(__file__).with_name("cases.jsonl").read_bytes().splitlines()
    return [json.loads(line) for line in lines]


FAMILIES = sorted(path.stem for path in Path(__file__).with_name("families").glob("*.txt"))


def family_cases(family):
    """A line is `stop` or `pass` and a command, in which a return symbol stands for a newline."""
    lines = (Path(__file__).parent / f"families/{family}.txt").read_text("utf-8").splitlines()
    return [line.replace("⏎", "\n").split(" ", 1) for line in lines if line]
