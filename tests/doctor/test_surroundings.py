"""Git, packages, the installed client, and the hooks that `init` installs."""

import json
import shutil
import sys

import pytest

from scaffold.template.catalogue import Catalogue
from tests.support import TOOLS, git, run_cli, unavailable

MANAGED = ".claude/hooks/managed"


@pytest.fixture
def installed(request):
    """Copies a rendered set-up into the patient."""
    set_ups = request.getfixturevalue("rendered")

    def install(*answers, **named):
        source = set_ups(*answers, **named)
        patient = request.getfixturevalue("patient")
        shutil.copytree(source, patient.root, dirs_exist_ok=True)
        return patient

    return install


@pytest.mark.parametrize("profile", ["minimal", "standard", "strict"])
def test_our_profiles_are_sound(installed, profile):
    assert installed(profile).findings() == []


def test_every_opt_in_hook_is_sound(installed):
    assert installed("strict", extra_hooks=list(Catalogue().hooks)).faults() == []


@pytest.mark.parametrize(
    ("kind", "name", "text"),
    [
        ("conflict-markers", f"{MANAGED}/guard.py", "<<<<<<< a\n=======\n>>>>>>> b\n"),
        ("conflict-markers", f"{MANAGED}/launch.sh", "<<<<<<< a\n=======\n>>>>>>> b\n"),
        ("script-syntax", f"{MANAGED}/guard.py", "def broken(:\n"),
        ("crlf-script", f"{MANAGED}/launch.sh", "exit 0\r\n"),
        ("invalid-policy", ".claude/hooks.toml", "[gaurd]\n"),
        ("invalid-policy", ".claude/hooks.toml", "[guard\n"),
        ("stale-lock", ".claude/hooks.toml", "[custom.mine]\nlimit = 1\n"),
        ("broken-install", ".claude/settings.json", "{}"),
        (
            "hooks-disabled",
            ".claude/settings.local.json",
            '{"env": {"CLAUDE_HOOKS_SKIP": "guard"}}',
        ),
    ],
)
def test_a_spoiled_file_of_ours(installed, kind, name, text):
    patient = installed("minimal")
    spoiled = patient.write(name, text)
    assert [(found.id, found.place) for found in patient.findings()] == [(kind, (spoiled, 1))]


@pytest.mark.parametrize("name", ["guard.py", "hookkit.txt", "hookkit.py", "launch.sh"])
def test_a_missing_file_of_ours(installed, name):
    patient = installed("minimal")
    (patient.root / MANAGED / name).unlink()
    [found] = patient.findings()
    assert (found.id, "refuses every PreToolUse" in found.effect) == ("broken-install", True)
    assert name in found.problem


@pytest.mark.parametrize(
    ("kind", "named", "text"),
    [
        ("conflict-markers", "hookkit/core/reply.py", "{}<<<<<<< a\n=======\n>>>>>>> b\n"),
        ("script-syntax", "hookkit/core/reply.py", "{}def broken(:\n"),
        ("broken-install", "hookkit.core.reply", "#### hookkit/core/other.py\n"),
    ],
)
def test_a_spoiled_module_is_named(installed, kind, named, text):
    patient, header = installed("minimal"), "#### hookkit/core/reply.py\n"
    sound = (patient.root / MANAGED / "hookkit.txt").read_text()
    bundle = patient.write(f"{MANAGED}/hookkit.txt", sound.replace(header, text.format(header)))
    found = patient.findings()
    assert {(each.id, named in each.problem) for each in found} == {(kind, True)}
    if kind != "broken-install":
        assert found[0].place == (bundle, sound.partition(header)[0].count("\n") + 2)


def test_a_harmless_edit_of_the_runtime_with_crlf_is_sound(installed):
    patient = installed("strict", extra_hooks=list(Catalogue().hooks))
    for path in (patient.root / MANAGED).glob("*.[pt]*"):
        patient.write(path, (path.read_text() + "# ours\n").replace("\n", "\r\n"))
    assert patient.faults() == []


def test_a_guard_of_ours_that_has_lost_its_on_failure(installed):
    patient = installed("minimal")
    text = patient.settings.read_text()
    patient.write(patient.settings, text.replace('"onFailure"', '"remark"'))
    assert patient.faults() == ["guard-fails-open"]


def test_no_python_or_an_old_one(installed):
    patient = installed("minimal")
    (patient.bin / "python3").unlink()
    assert patient.faults() == ["missing-program"]
    patient.install("python3.8")
    (patient.bin / "python3").symlink_to("python3.8")
    assert patient.faults() == ["missing-program"]


def test_a_hook_that_does_not_work_on_this_platform(installed, monkeypatch):
    limited = [name for name, hook in Catalogue().hooks.items() if "platforms" in hook]
    patient = installed("strict", extra_hooks=list(Catalogue().hooks))
    monkeypatch.setattr(sys, "platform", "sunos5")
    named = {found.problem.split()[0] for found in patient.findings()}
    assert (patient.notes(), named) == (["unsupported-platform"], set(limited))


def test_a_configured_tool_that_is_not_installed(installed):
    patient = installed("standard", ["python"])
    patient.write("pyproject.toml", "[tool.ruff.format]\n")
    assert patient.faults() == ["missing-stack-tool"]
    patient.install("ruff")
    assert patient.faults() == []


@pytest.mark.parametrize(
    ("old", "new", "named"),
    [
        ("Bash|PowerShell|Monitor|Read|", "Bash|Monitor|Read|", "PowerShell"),
        ('"onFailure": "block"', '"onFailure": "block", "if": "Bash(rm *)"', "Write"),
        ('"PreToolUse"', '"PostToolUse"', "no PreToolUse handler"),
    ],
)
def test_a_narrowed_handler_of_ours(installed, old, new, named):
    patient = installed("minimal")
    patient.settings.write_text(patient.settings.read_text().replace(old, new))
    [found] = [found for found in patient.findings() if found.id == "narrowed-hook"]
    assert named in found.problem


def test_a_custom_hook(installed):
    patient = installed("minimal")
    made = run_cli(
        "new", "no-fridays", "--event", "PreToolUse", "--matcher", "Bash", cwd=patient.root
    )
    assert (made.returncode, patient.findings()) == (0, [])
    [script] = patient.root.glob(".claude/hooks/no*/hook.py")
    script.write_text("def handle(:\n")
    assert patient.faults() == ["script-syntax"]
    script.unlink()
    assert patient.faults() == ["broken-install"]


@pytest.mark.parametrize(
    ("rules", "faults"),
    [
        ("build\n.claude/\n", ["git-ignored"]),
        ("build\n*.sh\n", ["git-ignored"]),
        (".claude/settings.local.json\n", []),
        (".claude/*\n!.claude/settings.json\n!.claude/hooks\n", []),
    ],
)
def test_ignored_files(patient, rules, faults):
    git(patient.hook().root, "init", "-q")
    ignore = patient.write(".gitignore", rules)
    assert [(found.id, found.place) for found in patient.findings()] == [
        (f, (ignore, 2)) for f in faults
    ]


def test_a_mode_that_git_does_not_have(patient):
    git(patient.hook().root, "init", "-q")
    git(patient.root, "add", "--chmod=-x", ".")
    assert patient.faults() == ["not-executable"]


def test_a_package_that_the_hooks_do_not_reach(patient):
    patient.hook().write("apps/web/package.json", "{}")
    for folder in ("", "apps/web"):
        [found] = patient.findings(folder)
        assert (found.id, found.severity) == ("unreached-package", "warning")
        assert "apps/web" in found.problem


def test_packages_that_init_reaches(patient):
    patient.write("apps/web/package.json", "{}")
    git(patient.root, "init", "-q")
    assert run_cli("init", "--defaults", "--profile", "minimal", patient.root).returncode == 0
    assert patient.findings() == patient.findings("apps/web") == []


@pytest.mark.parametrize(("version", "faults"), [("2.1.294", 1), ("2.1.295", 0), ("2.1.99", 2)])
def test_an_old_client(patient, version, faults):
    patient.hook(command="sh", args=["${CLAUDE_PROJECT_DIR}/.claude/hooks/hook.sh"])
    patient.install("claude", f"echo '{version} (Claude Code)'")
    assert [found.id for found in patient.findings()] == ["old-client"] * faults


def test_the_version_of_the_real_client_is_read_from_its_package(patient):
    from scaffold.doctor.checks.client import installed_version
    from scaffold.doctor.project import Project

    package = TOOLS / "client/node_modules/@anthropic-ai/claude-code/package.json"
    if not package.exists():
        unavailable("the client is not installed")
    (patient.bin / "claude").symlink_to(TOOLS / "client/node_modules/.bin/claude")
    assert installed_version(Project(patient.root)) == json.loads(package.read_bytes())["version"]
