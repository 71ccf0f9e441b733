"""Which template an update takes, and which source a repo records."""

import os
import shutil
import subprocess
import sys
import tomllib

import pytest

from scaffold.template.packaged import packaged_template
from scaffold.template.revision import BUNDLE
from scaffold.template.source import recordable
from tests.install.toy import (
    MANAGED,
    PROJECT,
    RULES,
    answers_of,
    commit,
    copier,
    edit,
    refuses,
    snapshot,
    write_version_one,
    write_version_two,
)
from tests.support import CHECKOUT, copy_template, git


@pytest.fixture
def newer_install(install, tmp_path):
    return lambda: install(write_version_two(write_version_one(tmp_path / "install")))


def test_the_template_has_the_version_of_the_package():
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]
    assert packaged_template().version == project["version"]


@pytest.mark.parametrize(
    ("given", "recorded"),
    [
        ("https://me:token@example.com/a/b", "git+https://example.com/a/b"),
        ("git+https://token@example.com/a/b.git", "https://example.com/a/b.git"),
        ("ssh://git:secret@example.com/b", "git+ssh://git@example.com/b"),
        ("git@example.com:a/b.git", "git@example.com:a/b.git"),
        ("gh:a/b", "gh:a/b"),
        ("git+file:///srv/my%20fork", "/srv/my fork"),
    ],
)
def test_a_source_is_recorded_without_credentials(given, recorded):
    assert recordable(given) == recorded


def test_a_downgrade_is_refused(cli, repo, template, release):
    commit(template)
    cli("update", repo)
    assert "downgrade" in cli("update", repo, "--ref", "HEAD~", code=1).err
    release()
    cli("update", repo)
    git(template, "reset", "--hard", "HEAD~")
    assert "downgrade" in cli("update", repo, code=1).err


def test_releases_are_followed_but_a_stale_tag_pins_nothing(cli, repo, template, release):
    git(template, "tag", "-a", "-m", "one", "v1.0")
    release()
    assert "up to date" in cli("update", repo).out
    cli("update", repo, "--ref", "main")
    edit(template / "copier.yml", '"2.0"', '"2.1"')
    commit(template)
    cli("update", repo)
    assert answers_of(repo)["_version"] == "2.1"
    assert answers_of(repo)["_commit"].startswith("v1.0-2-g")


def test_a_teammate_without_the_source_updates_from_their_install(
    cli, repo, template, newer_install
):
    shutil.rmtree(template)
    newer_install()
    edit(
        repo / MANAGED / "launch.sh", "# shellcheck shell", "# Ours\n# shellcheck shell"
    )  # the same in both versions
    assert "cannot be reached" in cli("update", repo).err
    assert "# Ours" in (repo / MANAGED / "launch.sh").read_text()
    assert answers_of(repo)["_src_path"] == BUNDLE
    assert refuses(repo, "two")


def test_only_an_edit_that_needs_the_old_version_stops_them(
    cli, repo, template, newer_install, tmp_path
):
    moved = template.rename(tmp_path / "moved")
    newer_install()
    edit(repo / RULES, "LIMIT = 1", "LIMIT = 9")
    before = snapshot(repo)
    assert "--template SRC" in cli("update", repo, code=1).err
    assert snapshot(repo) == before
    cli("update", repo, "--template", commit(write_version_two(moved)))
    assert "LIMIT = 9" in (repo / RULES).read_text()


def test_a_teammate_with_an_older_install_is_refused(
    cli, repo, template, release, install, first_version
):
    release()
    cli("update", repo)
    shutil.rmtree(template)
    install(first_version)
    assert "downgrade" in cli("update", repo, code=1).err


def test_a_rewritten_history_does_not_stop_an_update(cli, repo, template):
    shutil.rmtree(template / ".git")
    git(write_version_two(template), "init", "-q")
    commit(template)
    cli("update", repo)
    assert answers_of(repo)["_version"] == "2.0"


def test_the_bundle_carries_edits_to_a_newer_install_and_to_a_url(
    cli, empty, template, release, install, newer_install, tmp_path
):
    install(template)
    cli("init", empty, "--defaults")
    edit(empty / RULES, "LIMIT = 1", "LIMIT = 9")
    git(commit(empty), "clone", "-q", "--depth=1", empty.as_uri(), tmp_path / "clone")
    newer_install()
    cli("update", tmp_path / "clone")
    release()
    cli("update", empty, "--template", f"git+{template.as_uri()}")
    assert answers_of(empty)["_src_path"] == str(template)
    assert not (empty / BUNDLE).exists()
    for folder in (empty, tmp_path / "clone"):
        assert "LIMIT = 9" in (folder / RULES).read_text()
        assert refuses(folder, "two")


def test_a_plain_folder_can_be_followed(cli, empty, template):
    shutil.rmtree(template / ".git")
    cli("init", empty, "--defaults", "--template", template)
    write_version_two(template)
    cli("update", empty)
    assert refuses(empty, "two")


@pytest.mark.tools
@pytest.mark.parametrize("way", ["wheel", "git-url", "clone", "pushed-clone", "edited-clone"])
def test_an_install_records_the_best_source(way, tmp_path):
    clone = copy_template(tmp_path / "clone")
    shutil.copytree(CHECKOUT / "scaffold", clone / "scaffold")
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(CHECKOUT / name, clone)
    git(clone, "init", "-q")
    commit(clone)
    pip = [sys.executable, "-m", "pip", "--disable-pip-version-check", "-q"]
    requirement, source = clone, str(clone)
    if way == "wheel":
        subprocess.run([*pip, "wheel", "--no-deps", "-w", tmp_path, clone], check=True)
        requirement, source = next(tmp_path.glob("*.whl")), BUNDLE
    elif way == "git-url":
        requirement = f"git+{clone.as_uri()}"
    elif way == "pushed-clone":
        git(clone, "remote", "add", "origin", "https://me:token@example.invalid/hooks.git")
        git(clone, "update-ref", "refs/remotes/origin/main", "HEAD")
        source = "https://example.invalid/hooks.git"
    elif way == "edited-clone":
        edit(clone / "profiles/minimal.yml", "summary: ", "summary: Edited. ")
        source = BUNDLE
    site = tmp_path / "site"
    subprocess.run([*pip, "install", "--no-deps", "--target", site, requirement], check=True)

    for command in (
        ["init", "--defaults", "--profile", "minimal"],
        ["test"],
        ["status", "--check"],
    ):
        argv = [site / "bin/claude-hooks", *command, tmp_path / "repo"]
        subprocess.run(argv, env=os.environ | {"PYTHONPATH": str(site)}, check=True)
    assert answers_of(tmp_path / "repo")["_src_path"] == source
    if source == str(clone):
        edit(
            clone / PROJECT / MANAGED / "launch.sh",
            "# shellcheck shell",
            "# New\n# shellcheck shell",
        )
        commit(clone)
        git(tmp_path / "repo", "init", "-q")
        copier("update", cwd=commit(tmp_path / "repo"))
        assert "# New" in (tmp_path / "repo" / MANAGED / "launch.sh").read_text()
