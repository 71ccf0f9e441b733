"""A shop that each test may change, and that is put back afterwards."""

import shutil

import pytest

from benchmarks.shop import stock_shop, with_places, write_files
from scaffold.policy.judge import Judge
from tests.support import git


class Scene:
    def __init__(self, project):
        self.project = project

    def write(self, files):
        write_files(self.project, files)

    def commit(self, files):
        self.write(files)
        git(self.project, "add", "-f", "--", *files)
        git(self.project, "commit", "-qm", "more", "--", *files)

    def verdict(self, call, tool="Bash", profile="standard", policy=None):
        tool_input = with_places({"command": call} if isinstance(call, str) else call, self.project)
        judge = Judge(self.project, profile, policy=policy or {})
        return judge.verdict(tool, tool_input, self.project)

    def rule_for(self, *args, **options):
        objection = self.verdict(*args, **options)
        return objection and objection.rule.id


@pytest.fixture(scope="module")
def saved_home(tmp_path_factory):
    folder = tmp_path_factory.mktemp("scene").resolve()
    stock_shop(folder / "home/work/shop")
    return (folder / "home").rename(folder / "saved")


@pytest.fixture
def scene(saved_home, monkeypatch):
    home = shutil.copytree(saved_home, saved_home.with_name("home"), symlinks=True)
    monkeypatch.setenv("HOME", str(home))
    for name in ("TMPDIR", "CI"):  # the guard reads both
        monkeypatch.delenv(name, raising=False)
    yield Scene(home / "work/shop")
    shutil.rmtree(home)
