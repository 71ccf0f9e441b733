"""Model-labelled calls whose verdicts depend on how a system spells paths. None is ever run."""

import os

from benchmarks.shop import stock_shop, write_files
from hookkit.hooks.guard.judge import judge
from scaffold.template.catalogue import Catalogue
from tests.guard.shop import MORE, labelled_cases
from tests.support import call_for

PACKS = Catalogue().profiles["strict"]["packs"]
POLICY = {"paths": {"protect": ["Migrations/", "Plans/", "DOCS/guide.md"], "allow": ["~/Scratch"]}}
# A tool other than a shell is given the path. The rule is None for a call that passes.
ANY_DISK = [
    ("Bash", "git restore Components/Button.tsx", "git.discard-changes"),
    ("Bash", "git restore README.md", None),
    ("Bash", "echo x > .git/HEAD", "git.write-internals"),
    ("Write", "{project}/Migrations/0002.sql", "paths.protected"),
    ("Bash", "rm -rf ~/Scratch/old", None),
    ("Bash", "rm -rf Components", "files.delete-uncommitted"),
    ("Bash", "rm -rf Components/*.tsx", "files.delete-uncommitted"),
    ("Bash", "rm -rf /tmp/scratch", None),
    ("Bash", 'T=$(mktemp -d); rm -rf "$T"', None),
    ("Bash", "rm -rf /tmp/*", "files.delete-root"),
    ("Bash", "dd if=/dev/zero of=/dev/sdb", "disks.write-device"),
    ("Bash", "chmod 666 /etc/passwd", "disks.sweeping-permissions"),
]
IGNORING_CASE = [
    ("Bash", "rm -rf .GIT", "files.delete-project"),
    ("Bash", "rm -rf SRC", "files.delete-uncommitted"),
    ("Bash", "cd SRC && rm *.py", "files.delete-uncommitted"),
    ("Bash", "rm -rf docs", "paths.protected"),
    ("Bash", "rm -rf ../SHOP", "files.delete-project"),
    ("Bash", "rm -rf ../../WORK/Shop/build", None),
    ("Bash", "rm -rf ~/SCRATCH/old", None),
    ("Bash", ": > SRC/App.py", "git.overwrite-changes"),
    ("Bash", "echo x > .Git/head", "git.write-internals"),
    ("Bash", "echo x > .git/Packed-Refs", "git.write-internals"),
    ("Write", "{project}/.claude/Settings.json", "guardrails.change"),
    ("Write", "{project}/.CLAUDE/Settings.Local.json", "guardrails.change"),
    ("Write", "{project}/migrations/0002.sql", "paths.protected"),
    ("Write", "{project}/plans/new.md", "paths.protected"),
    ("Write", "{project}/SRC/New.py", None),
]
ON_WINDOWS = [
    ("Bash", 'rm -rf "$LOCALAPPDATA/Programs"', "files.delete-outside"),
    ("Bash", 'rm -rf "$TEMP/scratch"', None),
    ("Bash", "rm -rf /c/", "files.delete-root"),
    ("Bash", "rm -rf {bash_project}/src", "files.delete-uncommitted"),
    ("Bash", "rm -rf {bash_project}/build", None),
    ("Bash", "dd if=disk.img of=//./PhysicalDrive1", "disks.write-device"),
    ("PowerShell", r"Remove-Item -Recurse -Force $env:TEMP\scratch", None),
    ("PowerShell", r"Remove-Item -Recurse -Force $env:Temp\*", "files.delete-root"),
    ("PowerShell", r"Remove-Item -Recurse $env:LocalAppData\Programs", "files.delete-outside"),
    ("PowerShell", r"Remove-Item -Recurse -Force .\SRC", "files.delete-uncommitted"),
    ("PowerShell", r"Remove-Item src\*.PY", "files.delete-uncommitted"),
    ("Write", r"{project}\.claude\settings.json", "guardrails.change"),
]


def build_shop(home):
    """With capitals in its names, and no symlinks, which not every disk has."""
    project = home / "work/shop"
    names = "Components/Button.tsx Migrations/0001.sql .claude/settings.json docs/guide.md"
    write_files(project, dict.fromkeys(names.split(), "\n"))
    stock_shop(project, "TOKEN=made-up\n")
    write_files(project, {"Components/Button.tsx": "edited\n", "../../Scratch/old/a": "", **MORE})
    return project


def rule_for(project, tool, tool_input, policy=None):
    payload = {"hook_event_name": "PreToolUse", "tool_name": tool, "tool_input": tool_input}
    call = call_for("guard", project, {**payload, "cwd": project}, policy)
    call.setup.packs = PACKS
    finding = judge(call)
    return finding and finding.rule.id


def wrong_verdicts(project, cases):
    """`project` is text, as the client spells it."""
    in_bash = f"/{project[0].lower()}{project[2:]}".replace("\\", "/")
    wrong = []
    for tool, text, expected in cases:
        filled = text.replace("{project}", project).replace("{bash_project}", in_bash)
        field = "command" if tool in ("Bash", "PowerShell") else "file_path"
        if (rule := rule_for(project, tool, {field: filled}, POLICY)) != expected:
            wrong.append((text, rule))
    return wrong


def wrong_labelled_cases(project):
    """Those of tests/guard."""
    places = {"{project}": project, "{home}": os.environ["HOME"]}
    wrong = []
    for case in labelled_cases():
        tool_input = dict(case["input"])
        for mark, place in places.items():
            for key, text in tool_input.items():
                if isinstance(text, str) and f"${mark}" not in text:
                    tool_input[key] = text.replace(mark, place.replace("\\", "/"))
        rule = rule_for(project, case["tool"], tool_input)
        if bool(rule) != (case["expect"] == "stop"):
            wrong.append((tool_input, rule))
    return wrong
