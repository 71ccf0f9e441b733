import json
import shutil

import pytest

from tests.install.toy import (
    ANSWERS,
    HOOKS,
    MANAGED,
    RULES,
    RULES_MODULE,
    SETTINGS,
    answers_of,
    commit,
    edit,
    handlers_of,
    refuses,
    snapshot,
    write,
)
from tests.support import git, run_cli


def test_new_rules_arrive_in_a_dirty_tree_whose_index_stays(cli, repo, release):
    edit(repo / RULES, "LIMIT = 1", "LIMIT = 9")
    git(repo, "add", write(repo, "staged.txt", "trailing space \n"))
    write(repo, f"{MANAGED}/notes.txt", "mine")
    git(repo, "config", "apply.whitespace", "error")
    index = (repo / ".git/index").read_bytes()
    assert not refuses(repo, "two")
    release()
    said = cli("update", repo).out
    assert "1.0 -> 2.0" in said
    assert "+new-log -old-log" in said
    assert refuses(repo, "two")
    assert "LIMIT = 9" in (repo / RULES).read_text()
    assert set(handlers_of(repo)) == {"guard", "new-log"}
    assert (repo / MANAGED / "notes.txt").exists()
    assert "old_log" not in str(snapshot(repo / MANAGED))
    assert (repo / ".git/index").read_bytes() == index


def test_with_nothing_to_do_it_writes_nothing_and_loads_no_renderer(repo):
    edit(repo / RULES, "LIMIT = 1", "LIMIT = 9")
    before = snapshot(repo)
    for command in ("update", "status"):
        done = run_cli(command, cwd=repo / ".claude", env={"PYTHONPROFILEIMPORTTIME": "1"})
        assert done.returncode == 0
        assert not {"copier", "jinja2"} & set(done.stderr.split())
    assert snapshot(repo) == before


def test_a_dry_run_shows_the_diff(cli, repo, release):
    release()
    before = snapshot(repo)
    assert "+    'one', 'two'," in cli("update", repo, "--dry-run").out
    assert snapshot(repo) == before


def test_a_conflict_changes_nothing_and_has_two_ways_on(cli, repo, release, tmp_path):
    edit(repo / RULES, "'one',", "'mine',")
    release()
    before = snapshot(repo)
    complaint = cli("update", repo, code=1).err
    assert all(text in complaint for text in (RULES_MODULE, "--keep-conflicts", "--overwrite"))
    assert snapshot(repo) == before

    marked = shutil.copytree(repo, tmp_path / "marked")
    assert RULES in cli("update", marked, "--keep-conflicts", code=1).err
    assert "<<<<<<< before updating" in (marked / RULES).read_text()
    cli("status", marked, "--check", code=1)
    assert "up to date" not in cli("update", marked, code=1).out
    cli("update", marked, "--overwrite")
    assert refuses(marked, "two")

    [outcome] = json.loads(cli("update", repo, "--overwrite", "--json").out)
    assert "'mine'," in (repo / outcome["backups"][RULES_MODULE]).read_text()
    assert refuses(repo, "two")


def test_a_file_of_theirs_where_a_new_one_goes_is_a_conflict(cli, repo, release):
    write(repo, f"{MANAGED}/new_log.py", "mine\n")
    release()
    assert "new_log.py" in cli("update", repo, code=1).err


def test_a_lower_profile_backs_edits_up_and_keeps_the_revision(cli, repo, release):
    write(repo, f"{MANAGED}/old_log.py", "uncommitted\n")
    release()
    said = cli("update", repo, "--profile", "minimal")
    assert "old_log.py had local edits" in said.err
    assert (repo / ".claude/hooks-backup/old_log.py.1").read_text() == "uncommitted\n"
    assert (answers_of(repo)["_version"], set(handlers_of(repo))) == ("1.0", {"guard"})


def test_a_module_that_leaves_is_backed_up_and_other_modules_keep_their_edits(cli, repo, release):
    edit(repo / RULES, "WIDTH = 80", "WIDTH = 99")
    edit(repo / RULES, "LIMIT = 1\n", "LIMIT = 9\n\n#### hookkit/ours.py\nOURS = 1\n")
    assert RULES_MODULE in cli("status", repo, "--check").out
    assert "old_log/lines.py had local edits" in cli("disable", "old-log", "-C", repo).err
    backup = repo / ".claude/hooks-backup/hookkit/hooks/old_log/lines.py.1"
    assert backup.read_text() == "WIDTH = 99\n"
    release()
    cli("update", repo)
    text = (repo / RULES).read_text()
    assert ("LIMIT = 9" in text, "OURS = 1" in text, "WIDTH" in text) == (True, True, False)


@pytest.mark.parametrize("moved", ["LIMIT = 1\n", "LIMIT = 2\n"])
def test_an_edit_follows_its_code_or_is_a_conflict(cli, repo, template, release, moved):
    edit(repo / RULES, "LIMIT = 1", "LIMIT = 9")
    edit(template / HOOKS / "guard/rules.py", "LIMIT = 1\n", "")
    write(template, f"{HOOKS}/guard/limits.py", "# padding\n" + moved)
    release()
    if "1" in moved:
        assert "guard/limits.py keeps its local edits" in cli("update", repo).out
    else:
        assert RULES_MODULE in cli("update", repo, code=1).err
    assert "LIMIT = 9" in (repo / RULES).read_text()


def test_switches_and_timeouts_survive_updates(cli, repo, release):
    cli("enable", "bell", "--timeout", "2.5", "-C", repo)
    cli("disable", "gate", "-C", repo)
    release()
    cli("update", repo, "--ref", "main", "--profile", "strict", "--stack", "py,ja")
    assert set(handlers_of(repo)) == {"guard", "new-log", "bell"}
    assert handlers_of(repo)["bell"]["timeout"] == 2.5
    assert answers_of(repo)["stacks"] == ["javascript", "python"]
    cli("update", repo, "--timeout", "bell=default", "--with", "gate", "--stack", "none")
    assert (handlers_of(repo)["bell"]["timeout"], answers_of(repo)["stacks"]) == (5, [])
    assert "gate" in handlers_of(repo)


@pytest.mark.parametrize(
    ("flags", "complaint"),
    [
        (["--with", "gaurd"], "Did you mean `guard`?"),
        (["--timeout", "guard=0"], "guard=30"),
        (["--with", "gate", "--without", "gate"], "Pick one"),
        (["--package", "../template"], "must be a folder's path"),
        (["--ref", "nowhere"], "has no revision nowhere"),
    ],
)
def test_a_bad_flag_names_the_fix(cli, repo, flags, complaint):
    assert complaint in cli("update", repo, *flags, code=1).err
    assert git(repo, "status", "--porcelain") == ""


def test_damage_is_reported_and_repaired(cli, repo):
    before = snapshot(repo)
    (repo / MANAGED / "old_log.py").unlink()
    edit(repo / SETTINGS, "exit 2", "exit 0")
    edit(repo / SETTINGS, '"Read(.env)",', "")
    (repo / MANAGED / "guard.py").chmod(0o644)
    write(repo, f"{MANAGED}/launch.sh", before[f"{MANAGED}/launch.sh"].replace(b"\n", b"\r\n"))
    [status] = json.loads(cli("status", repo, "--check", "--json", code=1).out)
    assert status["missing_files"] == [f"{MANAGED}/old_log.py"]
    assert status["tampered_handlers"] == ["guard on PreToolUse"]
    assert status["missing_deny_rules"] == ["Read(.env)"]
    cli("update", repo)
    cli("status", repo, "--check")
    assert git(repo, "status", "--porcelain", MANAGED) == ""


@pytest.mark.parametrize(
    ("name", "text", "note"),
    [
        (".claude/hooks.toml", "[rules]\n", "claude-hooks sync"),
        (SETTINGS, "{}", "Missing handlers: guard on PreToolUse"),
        (SETTINGS, '{"disableAllHooks": true}', "disableAllHooks"),
        (SETTINGS, '{"hooks": {"PreToolUse": [{"matcher": [], "hooks": []}]}}', "drops the whole"),
        (SETTINGS, "{\n<<<<<<< HEAD", "line 2, column 1"),
        (".claude/hooks.toml", "# note\r[rules]\r", "claude-hooks sync"),
        (ANSWERS, "_template: claude-hooks\n_hooks: 3", "`_hooks` must be a list"),
        (ANSWERS, "_template: claude-hooks\nstacks: go", "`stacks` must be a list"),
    ],
)
def test_status_says_what_needs_action(cli, repo, name, text, note):
    write(repo, name, text)
    assert note in cli("status", repo, "--check", code=1).out


def test_an_edit_of_the_answers_is_applied_and_is_no_local_edit(cli, repo):
    edit(repo / ANSWERS, "profile: standard", "profile: minimal")
    [status] = json.loads(cli("status", repo, "--check", "--json", code=1).out)
    assert status["edited_files"] == []
    [outcome] = json.loads(cli("update", repo, "--json").out)
    assert (outcome["backups"], outcome["merged"]) == ({}, [])
    assert 'PROFILE = "minimal"' in (repo / RULES).read_text()
    assert not (repo / MANAGED / "old_log.py").exists()


@pytest.mark.parametrize("text", ["<<<<<<< HEAD", '{"version": 1, "files": ["a"]}'])
def test_a_damaged_manifest_costs_only_a_render(cli, repo, release, text):
    write(repo, f"{MANAGED}/manifest.json", text)
    edit(repo / RULES, "LIMIT = 1", "LIMIT = 9")
    release()
    assert json.loads(cli("update", repo, "--json").out)[0]["merged"] == [RULES_MODULE]


def test_a_moved_package_is_noticed_and_its_rules_stay_ours(cli, repo):
    write(repo, "old/README", "")
    cli("update", repo, "--package", "old")
    (repo / "old").rename(repo / "new")
    assert "old -> new" in cli("status", repo, "--check", code=1).out
    cli("update", repo)
    cli("uninstall", repo, "--yes")
    assert not (repo / "new" / SETTINGS).exists()


def test_a_fault_of_ours_is_one_line_and_a_log(cli, repo, monkeypatch, tmp_path):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    monkeypatch.setattr("scaffold.install.update.find_root", lambda _: 1 / 0)
    [line] = cli("update", repo, code=1).err.splitlines()
    [log] = tmp_path.glob("*.log")
    assert line.endswith(str(log))
    assert "Traceback" in log.read_text()


def test_a_checkout_with_crlf_has_no_local_edits(cli, repo, tmp_path, release):
    cli("update", repo, "--workflow")
    git(commit(repo), "clone", "-q", "-c", "core.autocrlf=true", ".", tmp_path / "crlf")
    assert b"\r\n" in (tmp_path / "crlf" / SETTINGS).read_bytes()
    assert "edited" not in cli("status", tmp_path / "crlf", "--check").out
    release()
    cli("update", tmp_path / "crlf")
    assert refuses(tmp_path / "crlf", "two")


def test_an_ignored_set_up_reached_through_a_link_updates(cli, empty, template, release, tmp_path):
    write(empty, ".gitignore", ".claude/\n")
    cli("init", empty, "--defaults", "--template", template)
    edit(empty / RULES, "LIMIT = 1", "LIMIT = 9")
    (tmp_path / "link").symlink_to(empty)
    release()
    cli("update", tmp_path / "link")
    assert "LIMIT = 9" in (empty / RULES).read_text()
    assert refuses(empty, "two")


def test_a_sparse_checkout_gets_no_file_that_it_leaves_out(cli, repo, release):
    git(repo, "sparse-checkout", "set", "--cone", "src")
    release()
    for command in (["update"], ["uninstall", "--yes"]):
        assert "git sparse-checkout add .claude" in cli(*command, repo, code=1).err
    assert not (repo / ".claude").exists()
    git(repo, "sparse-checkout", "add", ".claude")
    cli("update", repo)
    assert refuses(repo, "two")


def test_one_failure_does_not_stop_a_fleet(repo, release, tmp_path):
    clashing, other = (shutil.copytree(repo, tmp_path / name) for name in ("clashing", "other"))
    edit(clashing / RULES, "'one',", "'mine',")
    release()
    done = run_cli("update", clashing, "absent", repo, other, cwd=tmp_path)
    assert done.returncode == 1
    rows = [line.split() for line in done.stdout.splitlines()[1:]]
    assert [row[0] for row in rows] == ["clashing", "absent", "my", "other"]
    assert [rows[0][1], rows[1][1], rows[3][1]] == ["conflict", "failed", "updated"]
    assert answers_of(repo)["_version"] == "2.0"
