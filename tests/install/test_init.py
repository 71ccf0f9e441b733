import json
import os
import re
import shlex
import shutil

import pexpect
import pytest

from scaffold.questions.detection import detect
from scaffold.template.catalogue import Catalogue
from tests.install.toy import (
    MANAGED,
    SETTINGS,
    answers_of,
    fire,
    handlers_of,
    refuses,
    snapshot,
    write,
)
from tests.support import CLI, git, run_cli

DOWN = "\x1b[B"


@pytest.fixture
def init(cli, template):
    return lambda folder, *flags, **expected: cli(
        "init", folder, "--defaults", "--template", template, *flags, **expected
    )


def questionnaire(folder, template):
    arguments = ["init", str(folder), "--template", str(template)]
    env = os.environ | {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"}
    return pexpect.spawn(str(CLI), arguments, env=env, encoding="utf-8", timeout=60)


def test_the_questionnaire_starts_from_what_is_detected(empty, template):
    write(empty, "api/pyproject.toml", "[project]\n")
    write(empty, "cli/pyproject.toml", "[project]\n")
    (empty / ".gemini").mkdir()
    session = questionnaire(empty, template)
    for shown, keys in [
        ("Rank 3", DOWN),
        ("Which stacks", ""),
        ("The bell toy", " "),
        ("these packages", " "),
        ("these agents", ""),
    ]:
        session.expect(shown)
        session.send(keys + "\r")
    session.expect("GitHub workflow")
    session.send("y")
    session.expect("git add")
    session.expect(pexpect.EOF)
    answers = answers_of(empty)
    assert (answers["profile"], answers["stacks"]) == ("strict", ["python"])
    assert (answers["extra_hooks"], answers["packages"]) == (["bell"], ["cli"])
    assert answers["agents"] == ["gemini"]
    assert (empty / ".github/workflows/claude-hooks.yml").exists()


def test_ctrl_c_writes_nothing(tmp_path, template):
    session = questionnaire(tmp_path / "new", template)
    session.expect("Rank 3")
    session.send("\r")
    session.expect("Which stacks")
    session.sendintr()
    assert "Traceback" not in session.read()
    session.close()
    assert session.exitstatus == 130
    assert not (tmp_path / "new").exists()


def test_without_a_terminal_it_says_what_to_pass(empty):
    done = run_cli("init", empty)
    assert (done.returncode, snapshot(empty)) == (1, {})
    assert "--defaults" in done.stderr


def test_it_works_with_no_git_at_all(tmp_path):
    for command in (["init", "--defaults", "--profile", "minimal"], ["status", "--check"]):
        done = run_cli(*command, tmp_path / "new", env={"PATH": str(tmp_path)})
        assert (done.returncode, done.stderr) == (0, "")


def test_a_second_init_changes_nothing(init, repo):
    assert "claude-hooks update" in init(repo, "--profile", "strict").out
    assert git(repo, "status", "--porcelain") == ""


def test_a_dry_run_shows_the_settings_diff(init, empty):
    write(empty, SETTINGS, '{\n  "model": "opus"\n}\n')
    before = snapshot(empty)
    assert '+      "Read(.env)",' in init(empty, "--dry-run").out
    assert snapshot(empty) == before


def test_linked_settings_stay_a_link_and_private(init, empty, tmp_path):
    shared = write(tmp_path, "shared.json", "")
    shared.chmod(0o600)
    (empty / ".claude").mkdir()
    (empty / SETTINGS).symlink_to(shared)
    init(empty, "--with", "bell", "--without", "old-log")
    assert (empty / SETTINGS).is_symlink()
    assert shared.stat().st_mode & 0o777 == 0o600
    assert set(handlers_of(empty)) == {"guard", "bell"}


@pytest.mark.parametrize(
    ("name", "text", "complaint"),
    [
        (SETTINGS, '{\n  "a": ,\n}', "line 2, column 8"),
        (SETTINGS, '{"hooks": []}', "must be an object"),
        (f"{MANAGED}/launch.sh", "mine\n", "in the way"),
    ],
)
def test_a_refusal_writes_nothing(init, empty, name, text, complaint):
    write(empty, name, text)
    before = snapshot(empty)
    assert complaint in init(empty, code=1).err
    assert snapshot(empty) == before


def test_it_warns_when_their_handler_makes_the_client_drop_the_file(init, empty):
    handler = {"type": "command", "command": "mine", "timeout": "10"}
    write(empty, SETTINGS, json.dumps({"hooks": {"PreToolUse": [{"hooks": [handler]}]}}))
    assert "drops the whole file" in init(empty).err


@pytest.mark.parametrize(
    ("file", "rules"),
    [
        (".gitignore", ".claude/"),
        (".gitignore", ".claude/**"),
        (".gitignore", ".*\n*.txt\n!.gitignore"),
        (".git/info/exclude", ".claude"),
        (".claude/.gitignore", "*\n!.gitignore"),
    ],
)
def test_where_git_ignores_the_set_up_the_summary_mends_that(init, empty, file, rules):
    write(empty, file, f"{rules}\n")
    write(empty, "[web]/package.json", "{}")
    write(empty, ".claude/settings.local.json", "{}")
    said = init(empty).out
    for name, lines in re.findall(r"to the end of (.+):\n((?:.+\n)+)", said):
        with (empty / name).open("a") as ignores:
            ignores.write(lines)
    git(empty, *shlex.split(re.search(r"git (add .*)", said)[1]))
    left_out = git(empty, "ls-files", "--others", "--ignored", "--exclude-standard")
    assert left_out.split() == [".claude/settings.local.json"]
    assert f"[web]/{SETTINGS}" in git(empty, "ls-files")


def test_the_home_folder_is_refused(init, empty, monkeypatch):
    monkeypatch.setenv("HOME", str(empty))
    assert "every project" in init(empty, code=1).err


@pytest.mark.parametrize("with_git", [True, False])
def test_detection_honours_ignores_and_leaves_out_what_is_not_a_package(empty, with_git):
    if not with_git:
        shutil.rmtree(empty / ".git")
    files = {
        ".gitignore": "\ufeffbuild/\r\n",
        "build/pom.xml": "",
        "apps/.gitignore": "Gemfile\n",
        "apps/old/Gemfile": "",
        "apps/wéb/package.json": "{}",
        "apps/wéb/node_modules/x/composer.json": "{}",
        "crates/a/Cargo.toml": "\ufeff[package]\r\n",
        "docs/requirements.txt": "",
        "examples/hello/go.mod": "",
        os.fsdecode(b"latin-\xe9/package.json"): "{}",
        "notes/pyproject.toml": "[tool.ruff]\n",
        "services/api/pyproject.toml": "[project",
        "tests/fixtures/x/x.csproj": "",
        "vendor/y/composer.json": "{}",
    }
    for name, text in files.items():
        write(empty, name, text)
    detected = detect(empty, Catalogue())
    assert detected.stacks == ["go", "javascript", "python", "rust"]
    assert detected.packages == ["apps/wéb", "crates/a", "services/api"]


def test_a_package_runs_the_roots_hooks_and_locks_nobody_out(cli, init, empty, tmp_path):
    package = write(empty, "apps/web/package.json", "{}").parent
    theirs = write(package, SETTINGS, '{"permissions": {"deny": ["Read(.env)"]}}').read_bytes()
    init(empty)
    assert refuses(package, "one")
    alone = shutil.copytree(package, tmp_path / "mounted/alone/web")
    (empty / MANAGED / "guard.py").unlink()
    for folder, hook in [(alone, "guard"), (alone, "old-log")]:
        answer = fire(folder, hook, "one")
        assert (answer.returncode, answer.stderr) == (0, "")
    assert refuses(package, "one")  # from the last good copy
    assert not refuses(package, "harmless")
    cli("update", empty, "--no-packages")
    assert snapshot(package / ".claude") == {"settings.json": theirs}


def test_a_package_that_is_not_checked_out_is_not_made_again(cli, init, empty, release):
    write(empty, "web/package.json", "{}")
    init(empty)
    shutil.rmtree(empty / "web")
    cli("status", empty, "--check")
    release()
    cli("update", empty)
    assert not (empty / "web").exists()
    assert answers_of(empty)["packages"] == ["web"]


def test_list_shows_the_catalogue_and_what_is_on(cli, rendered, tmp_path):
    rows = {row["id"]: row for row in json.loads(cli("list", rendered("minimal"), "--json").out)}
    assert rows.keys() == Catalogue().hooks.keys()
    assert [hook for hook, row in rows.items() if row["on"]] == ["guard"]
    assert rows["guard"]["handlers"][0]["onFailure"] == "block"
    assert "claude-hooks init" in cli("list", tmp_path).out


def test_test_runs_own_hooks_too_and_fails_for_an_unregistered_one(cli, rendered, tmp_path):
    repo = shutil.copytree(rendered("standard"), tmp_path / "repo")
    write(repo, ".claude/hooks/mine/hook.py", "")
    write(repo, ".claude/hooks/mine/test_mine.py", "raise SystemExit('mine ran')")
    before = snapshot(repo)
    assert "passed" in cli("test", repo, "--hook", "heartbeat").out
    assert snapshot(repo) == before
    write(repo, SETTINGS, "{}")
    said = cli("test", repo, "--hook", "heartbeat", "--hook", "mine", code=1).out
    assert "does not run heartbeat" in said
    assert "mine ran" in said


@pytest.mark.parametrize(
    ("words", "offered"),
    [("unin", "uninstall"), ("enable hea", "heartbeat"), ("init --profile m", "minimal")],
)
def test_the_shell_completes_commands_and_names(words, offered):
    env = {
        "_CLAUDE_HOOKS_COMPLETE": "complete_bash",
        "COMP_WORDS": f"claude-hooks {words}",
        "COMP_CWORD": str(len(words.split())),
    }
    assert run_cli(env=env).stdout.split() == [offered]
