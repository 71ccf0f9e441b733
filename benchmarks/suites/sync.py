"""Setting up, inspecting and updating repos, small and large."""

import json
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import CLI, Figure, Job, against_copier, medians, process
from scaffold.git import git
from scaffold.template.packaged import packaged_template

MANY_FILES = 20_000
FLEET = 20
QUICK = 0.6  # times `import copier`
INIT = [CLI, "init", "--defaults", "--profile", "strict"]


def run(scratch: Path) -> Iterator[Figure]:
    small, large = _project(scratch / "small", 10), _project(scratch / "large", MANY_FILES)
    yield from _init("init", small)
    yield from _init(f"init, {MANY_FILES:,} files", large)

    template = scratch / "template"
    packaged_template().unpack(template)
    _commit(template)
    for repo in (small, large):
        _reset(repo)
        process([*INIT, "--template", template, repo])()
        _commit(repo)
    fleet = [shutil.copytree(small, scratch / f"fleet/{number}") for number in range(FLEET)]
    yield from _quick_commands(small, large, shutil.copytree(small, scratch / "crowded"))
    yield from _other_commands(shutil.copytree(small, scratch / "changed"))
    yield against_copier(f"status, {FLEET} repos", process([CLI, "status", *fleet]), rounds=3)
    update_all = process([CLI, "update", *fleet])
    yield against_copier(f"update, nothing to do, {FLEET} repos", update_all, rounds=3)

    with (template / "templates/hookkit/hooks/guard/judge.py").open("a") as file:
        file.write("# a new rule\n")
    _commit(template)
    yield from _real_updates(small, large, shutil.copytree(small, scratch / "stock"))
    yield against_copier(f"update, {FLEET} repos", update_all, rounds=1, prepare=_resetting(*fleet))


def _init(name: str, repo: Path) -> Iterator[Figure]:
    yield against_copier(name, process([*INIT, repo]), 3, rounds=5, prepare=_resetting(repo))


def _quick_commands(small: Path, large: Path, crowded: Path) -> Iterator[Figure]:
    path = crowded / ".claude/settings.json"
    settings = json.loads(path.read_bytes())
    foreign = [{"hooks": [{"type": "command", "command": f"echo {n}"}]} for n in range(500)]
    settings["hooks"]["PreToolUse"] += foreign
    path.write_text(json.dumps(settings, indent=2))
    yield against_copier("--help", process([CLI, "--help"]), QUICK)
    yield against_copier("list", process([CLI, "list", small]), QUICK)
    repos = {"": small, f", {MANY_FILES:,} files": large, ", 500 foreign handlers": crowded}
    for label, repo in repos.items():
        for name, command in (("status", "status"), ("update, nothing to do", "update")):
            yield against_copier(name + label, process([CLI, command, repo]), QUICK, rounds=5)


def _other_commands(repo: Path) -> Iterator[Figure]:
    for words in ("enable notify", "disable lint", "test --hook guard", "uninstall --yes"):
        job = process([CLI, *words.split()], cwd=repo)
        yield against_copier(words, job, rounds=2, prepare=_resetting(repo))


def _real_updates(small: Path, large: Path, stock: Path) -> Iterator[Figure]:
    jobs = [process([CLI, "update", repo]) for repo in (small, large)]
    jobs.append(process([sys.executable, "-m", "copier", "update", "--defaults"], cwd=stock))
    ours, ours_large, theirs = medians(jobs, 2, _resetting(small, large, stock))
    detail = f"{ours * 1000:.0f} ms against {theirs * 1000:.0f} ms"
    yield Figure("update", ours / theirs, "x copier update", 0.5, detail=detail)
    name, detail = f"update, {MANY_FILES:,} files", f"{ours_large * 1000:.0f} ms"
    yield Figure(name, ours_large / ours, "x a small repo", detail=detail)


def _project(folder: Path, files: int) -> Path:
    for number in range(files):
        path = folder / f"src/part{number // 100}/module{number}.py"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("VALUE = 1\n")
    (folder / "pyproject.toml").write_text('[project]\nname = "sample"\n')
    _commit(folder)
    return folder


def _commit(folder: Path) -> None:
    git("init", cwd=folder)
    git("add", "--all", cwd=folder)
    identity = ("-c", "user.name=benchmark", "-c", "user.email=benchmark@example.com")
    git(*identity, "commit", "--quiet", "--no-gpg-sign", "--message", "work", cwd=folder)


def _reset(*repos: Path) -> None:
    for repo in repos:
        git("reset", "--hard", cwd=repo)
        git("clean", "-dfx", cwd=repo)


def _resetting(*repos: Path) -> Job:
    return lambda: _reset(*repos)
