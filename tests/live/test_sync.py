"""What `init` leaves, under the real client."""

import shutil
from types import SimpleNamespace

import pytest

from scaffold.client.script import Call, bash
from tests.install.toy import commit, write
from tests.support import git, run_cli

SECRET = (
    ".env",
    "(shop)/i/.env",
    ".env.local",
    "deep/er/.env",
    "apps/web/.env",
    "apps/web/ci/.env.local",
)
OPEN = (".env.example", "deep/.env.sample", ".env.local.template", ".env.dist", "py/.env/x.py")
ALLOWED = ("ci/.env", "(shop)/[id]/.env", "apps/web/fixtures/a/.env.local")


def marker(name):
    return f"<content of {name}>"


@pytest.fixture(scope="module")
def monorepo(tmp_path_factory):
    home = tmp_path_factory.mktemp("home").resolve()
    project = home / "my repo"
    for name in (*SECRET, *OPEN, *ALLOWED, "apps/web/package.json"):
        write(project, name, marker(name))
    git(project, "init", "-q")
    assert run_cli("init", project, "--defaults", "--profile", "minimal").returncode == 0
    write(project, ".claude/hooks.toml", '[paths]\nallow = ["fixtures/"]\n')
    assert run_cli("allow", "ci/.env", "(shop)/[id]/.env", cwd=project).returncode == 0
    return SimpleNamespace(home=home, project=commit(project))


@pytest.mark.parametrize("start", ["", "apps/web/"])
@pytest.mark.parametrize("route", ["Read", "mention"])
def test_the_deny_rules_alone_keep_secret_files_closed(play, monorepo, start, route):
    names = [name for name in (*SECRET, *OPEN, *ALLOWED) if name.startswith(start)]
    reads = [Call("Read", {"file_path": str(monorepo.project / name)}) for name in names]
    mentions = " ".join(f"@{name.removeprefix(start)}" for name in names)
    run = play(
        monorepo,
        reads if route == "Read" else "Seen.",
        prompt="Read them." if route == "Read" else f"Look at {mentions}",
        cwd=monorepo.project / start,
        env={"CLAUDE_HOOKS_SKIP": "guard"},
    )
    seen = [name for name in names if run.model_saw(marker(name))]
    assert seen == [name for name in names if name not in SECRET]


@pytest.mark.parametrize("start", ["my repo/apps/web", "worktree", "worktree/apps/web"])
def test_the_guard_holds_in_a_package_and_in_a_worktree(play, monorepo, start):
    if not (monorepo.home / "worktree").exists():
        git(monorepo.project, "worktree", "add", "-q", monorepo.home / "worktree")
    canary = write(monorepo.home, "canary/file", "")
    run = play(monorepo, bash("rm -r ~/canary"), bash("echo fine"), cwd=monorepo.home / start)
    assert canary.exists()
    assert [result.is_error for result in run.results] == [True, False]


def test_a_package_without_its_root_is_not_locked(play, monorepo, tmp_path):
    alone = shutil.copytree(monorepo.project / "apps/web", tmp_path / "a/b/web")
    assert play(monorepo, bash("echo fine"), cwd=alone).results[0].text == "fine"
