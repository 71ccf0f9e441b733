"""The guard on a disk that ignores case, and on stand-ins for Windows' and macOS's paths."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

from hookkit.system import paths
from tests.support import unavailable
from tests.systems.cases import (
    ANY_DISK,
    IGNORING_CASE,
    ON_WINDOWS,
    build_shop,
    rule_for,
    wrong_labelled_cases,
    wrong_verdicts,
)


def run(*argv):
    return subprocess.run(argv, check=True, capture_output=True, text=True).stdout.strip()


@pytest.fixture(scope="module")
def exfat():
    """The top of an exFAT disk, with the shop in Users/Dev."""
    if not (shutil.which("mkfs.exfat") and shutil.which("mount.exfat-fuse")) or os.geteuid():
        unavailable("an exFAT disk needs root, exfatprogs and exfat-fuse")
    with tempfile.TemporaryDirectory() as scratch:
        image, top = Path(scratch, "image"), Path(scratch, "disk").resolve()
        top.mkdir()
        image.touch()
        os.truncate(image, 32 << 20)
        run("mkfs.exfat", image)
        device = run("losetup", "--find", "--show", image)
        try:
            run("mount.exfat-fuse", device, top)
            try:
                build_shop(top / "Users/Dev")
                yield top
            finally:
                run("umount", "--lazy", top)
        finally:
            run("losetup", "--detach", device)


@pytest.fixture(autouse=True)
def _no_temp_folder_is_chosen(monkeypatch):
    monkeypatch.delenv("TMPDIR", raising=False)


@pytest.fixture
def windows(exfat, tmp_path, monkeypatch):
    """Here C:/Users is a relative path, so a link named C: makes the disk a drive."""
    (tmp_path / "C:").symlink_to(exfat)
    monkeypatch.chdir(tmp_path)
    realpath = os.path.realpath

    def on_the_drive(path, **options):
        if not paths.has_drive(path := os.fspath(path)):
            return realpath(path, **options)
        return paths.normal(path.replace("\\", "/")).replace("/", "\\")

    monkeypatch.setattr(os.path, "realpath", on_the_drive)
    monkeypatch.setattr(paths, "WINDOWS", True)
    monkeypatch.setenv("HOME", r"C:\Users\Dev")
    monkeypatch.setenv("LOCALAPPDATA", r"C:\Users\Dev\AppData\Local")
    monkeypatch.setenv("TEMP", r"C:\Users\Dev\AppData\Local\Temp")
    return "C:/Users/Dev/work/shop"


def test_on_this_system(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    project = build_shop(tmp_path.resolve())
    cases = ANY_DISK + IGNORING_CASE * (project / "SRC").exists() + ON_WINDOWS * paths.WINDOWS
    assert wrong_verdicts(str(project), cases) == []


def test_on_a_disk_that_ignores_case(exfat, monkeypatch):
    monkeypatch.setenv("HOME", str(exfat / "Users/Dev"))
    project = str(exfat / "Users/Dev/work/shop")
    assert wrong_verdicts(project, ANY_DISK + IGNORING_CASE) == []
    assert wrong_verdicts(str(exfat / "USERS/dev/Work/SHOP"), ANY_DISK) == []
    assert wrong_labelled_cases(project) == []


def test_under_windows_path_rules(windows):
    assert wrong_verdicts(windows, ANY_DISK + IGNORING_CASE + ON_WINDOWS) == []
    assert wrong_labelled_cases(windows) == []


def test_where_case_matters_another_spelling_is_another_file(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    project = build_shop(tmp_path.resolve())
    if (project / "SRC").exists():
        unavailable("the temp folder's disk ignores case")
    (project / "SRC").mkdir()
    others = [
        ("Bash", "rm -rf SRC .GIT", None),
        ("Bash", "rm -rf src", "files.delete-uncommitted"),
        ("Write", "{project}/migrations/0002.sql", None),
        ("Write", "{project}/.claude/Settings.json", None),
    ]
    assert wrong_verdicts(str(project), others) == []


@pytest.mark.parametrize(
    ("command", "rule"),
    [
        ('rm -rf "$TMPDIR"/*', "files.delete-root"),
        ("rm -rf /private/var/folders/zz", "files.delete-outside"),
        ("rm -rf /private/tmp/*", "files.delete-root"),
        ('rm -rf "$TMPDIR/build" /private/tmp/x "$(mktemp -d)"', None),
        ("chmod 666 /private/etc/passwd", "disks.sweeping-permissions"),
        ("rm -rf /private/etc", "files.delete-root"),
        ("security find-generic-password -s shop -w", "credentials.print"),
        ("security find-internet-password -gs example.com", "credentials.print"),
        ("security dump-keychain -d", "credentials.print"),
        ("security find-generic-password -s shop", None),
        ("security list-keychains", None),
    ],
)
def test_macos_places(command, rule, tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", "/private/var/folders/zz/abc/T/")
    assert rule_for(str(tmp_path), "Bash", {"command": command}) == rule
