import shutil
import sys
from types import SimpleNamespace

import pytest

from scaffold.cli import main
from scaffold.template import packaged
from tests.install.toy import commit, write_version_one, write_version_two
from tests.support import git


@pytest.fixture(autouse=True)
def own_copier_cache(monkeypatch, tmp_path_factory):
    monkeypatch.setenv("COPIER_CACHE_DIR", str(tmp_path_factory.getbasetemp() / "copier"))


@pytest.fixture
def cli(capsys, monkeypatch):
    """Runs the command in this process, which spares each call the import of copier."""

    def run(*args, code=0):
        monkeypatch.setattr(sys, "argv", ["claude-hooks", *map(str, args)])
        with pytest.raises(SystemExit) as ended:
            main()
        out, err = capsys.readouterr()
        assert ended.value.code == code, out + err
        return SimpleNamespace(out=out, err=err)

    return run


@pytest.fixture(scope="session")
def first_version(tmp_path_factory):
    folder = write_version_one(tmp_path_factory.mktemp("toy"))
    git(folder, "init", "-q", "-b", "main")
    commit(folder)
    return folder


@pytest.fixture
def template(first_version, tmp_path):
    """An untagged git repo of the toy template, at version one."""
    return shutil.copytree(first_version, tmp_path / "template")


@pytest.fixture
def release(template):
    """Commits version two."""
    return lambda: commit(write_version_two(template))


@pytest.fixture
def empty(tmp_path):
    folder = tmp_path / "my [repo] $é"
    folder.mkdir()
    git(folder, "init", "-q", "-b", "main")
    return folder


@pytest.fixture
def repo(cli, empty, template):
    """Set up from version one, and committed."""
    cli("init", empty, "--defaults", "--template", template)
    return commit(empty)


@pytest.fixture
def install(monkeypatch):
    """Makes a folder the template that the running tool was packaged with."""

    def install(folder):
        monkeypatch.setattr(packaged, "TEMPLATE_ROOT", folder)
        packaged.packaged_template.cache_clear()

    yield install
    packaged.packaged_template.cache_clear()
