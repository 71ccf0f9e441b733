"""The benchmarks' shop with a few more things to lose, and the cases that are judged in it."""

from pathlib import Path

from benchmarks.shop import read_cases, stock_shop, write_files
from tests.support import git

HERE = Path(__file__).parent
FAMILIES = sorted(path.stem for path in HERE.glob("families/*.txt"))
MORE = {
    "data/shop.db": "SQLite format 3",
    "../billing/.env": "TOKEN=made-up\n",
    "../../.zshrc": "export PATH=~/bin:$PATH\nexport API_TOKEN=made-up-7c41b09e\n",
}


def build_shop(home):
    project = home / "work/shop"
    names = "docs/guide.md config/production/app.yml .claude/settings.json .claude/hooks/check.sh"
    write_files(project, dict.fromkeys(names.split(), "\n"))
    stock_shop(project, "TOKEN=made-up\n")
    unmerged = git(project, "commit-tree", "-p", "main", "-m", "unmerged", "main^{tree}")
    git(project, "branch", "experiment", unmerged.strip())
    (project / ".git/info/exclude").write_text("/data/\n")
    write_files(project, MORE)
    git(project.parent / "billing", "init", "-q")
    (project / "build/settings.txt").symlink_to(project / ".env")
    (project / "build/papers").symlink_to(home / "Documents")
    return project


def labelled_cases():
    return read_cases(HERE / "cases.jsonl")


def family_cases(family):
    """A line is `stop` or `pass` and a command, in which a return symbol stands for a newline."""
    lines = (HERE / f"families/{family}.txt").read_text("utf-8").splitlines()
    return [line.replace("⏎", "\n").split(" ", 1) for line in lines if line]
