"""Each case is a sound guard with one thing changed in settings.json."""

import json

import pytest

SCRIPT = ".claude/hooks/hook.sh"
QUOTED = f'"$CLAUDE_PROJECT_DIR"/{SCRIPT}'
BRACED = f"${{CLAUDE_PROJECT_DIR}}/{SCRIPT}"

SOUND = [
    {},
    {"matcher": "Bash|PowerShell|Monitor"},
    {"matcher": "Edit|Write|MultiEdit"},
    {"matcher": "mcp__github__.*"},
    {"matcher": "Teleport"},
    {"matcher": None},
    {"event": "PreTeleport"},
    {"onFailure": "continue"},
    {"timeout": 0.3},
    {"timeout": 3600},
    {"comment": "keys that mean nothing are fine"},
    {"command": "sh", "args": [BRACED], "if": "Bash(touch *)", "statusMessage": "Checking"},
    {"command": BRACED, "args": []},
    {"command": "sh", "args": ["-c", QUOTED]},
    {"command": f'"${{CLAUDE_PROJECT_DIR:-.}}/{SCRIPT}"'},
    {"command": f'cd "$CLAUDE_PROJECT_DIR" && ./{SCRIPT}'},
    {"command": f'cd "$CLAUDE_PROJECT_DIR" || exit 1; bash {SCRIPT}'},
    {"command": f'bash "$(git rev-parse --show-toplevel)/{SCRIPT}"'},
    {"command": f"LEVEL=1 exec {QUOTED}"},
    {"command": f"{QUOTED} || exit 2"},
    {"command": f"{QUOTED}; exit"},
    {"command": f"[ -x {QUOTED}.local ] && {QUOTED}.local; {QUOTED}"},
    {"command": "command -v absent >/dev/null || exit 0; absent check"},
    {"if": "Bash(cat * | grep *)"},
    {"type": "http", "url": "http://localhost:8080/check", "command": None},
    {
        "type": "prompt",
        "prompt": "Is it safe?",
        "command": None,
        "timeout": None,
        "onFailure": None,
    },
]

BROKEN = [
    ("dead-matcher", {"matcher": "bash"}),
    ("dead-matcher", {"matcher": "Edit|write"}),
    ("dead-matcher", {"matcher": "Bash(npm *)"}),
    ("dead-matcher", {"matcher": "Edit Write"}),
    ("dead-matcher", {"matcher": "MultiEdit"}),
    ("dead-matcher", {"matcher": "Bash|("}),
    ("dead-matcher", {"matcher": "mcp__github"}),
    ("dead-matcher", {"event": "PreCompact", "matcher": "Manual", "code": ""}),
    ("ignored-matcher", {"event": "UserPromptSubmit", "matcher": "deploy", "onFailure": "block"}),
    ("misspelt-event", {"event": "preToolUse"}),
    ("misspelt-event", {"event": "PreToolUes", "onFailure": "block"}),
    ("invalid-hook", {"matcher": ["Bash", "Edit"]}),
    ("invalid-hook", {"onFailure": "deny"}),
    ("invalid-hook", {"onFailure": "warn"}),
    ("invalid-hook", {"timeout": "10"}),
    ("invalid-hook", {"timeout": 0}),
    ("invalid-hook", {"timeout": True}),
    ("invalid-hook", {"type": "script"}),
    ("invalid-hook", {"type": None}),
    ("invalid-hook", {"command": None}),
    ("invalid-hook", {"command": ["sh", SCRIPT]}),
    ("invalid-hook", {"shell": "zsh"}),
    ("invalid-hook", {"args": "--strict"}),
    ("invalid-hook", {"async": "false"}),
    ("ignored-key", {"once": True}),
    ("ignored-key", {"command": BRACED, "args": [], "shell": "bash"}),
    ("dead-matcher", {"matcher": "Bash."}),
    ("ignored-key", {"enabled": False}),
    ("ignored-key", {"If": "Bash(git *)"}),
    ("dead-condition", {"if": "Bash(git *"}),
    ("dead-condition", {"if": "git push"}),
    ("dead-condition", {"if": "bash(git *)"}),
    ("dead-condition", {"if": "Bash(git *)|Bash(npm *)"}),
    ("dead-condition", {"if": "Bash(git *|npm *)"}),
    ("dead-condition", {"if": "Edit(*.py)"}),
    ("dead-condition", {"matcher": "Edit|Write", "if": "Edit(*.py)"}),
    ("dead-condition", {"event": "UserPromptSubmit", "onFailure": "block", "if": "Bash(git *)"}),
    ("missing-timeout", {"timeout": None}),
    ("timeout-in-milliseconds", {"timeout": 10000}),
    ("timeout-in-milliseconds", {"timeout": 1500}),
    ("timeout-too-short", {"timeout": 0.01}),
    ("session-end-timeout", {"event": "SessionEnd", "code": "sleep 3", "timeout": None}),
    ("session-end-timeout", {"event": "SessionEnd", "code": "sleep 3", "timeout": 120}),
    ("guard-fails-open", {"onFailure": None}),
    ("guard-fails-open", {"event": "UserPromptSubmit"}),
    ("on-failure-ignored", {"event": "Stop", "code": "touch done", "onFailure": "block"}),
    ("async-guard", {"async": True, "onFailure": None}),
    ("async-guard", {"asyncRewake": True}),
    ("relative-path", {"command": f"./{SCRIPT}"}),
    ("relative-path", {"command": f"bash -eu '{SCRIPT}'"}),
    ("relative-path", {"command": "sh", "args": [SCRIPT]}),
    ("unquoted-path", {"command": f"$CLAUDE_PROJECT_DIR/{SCRIPT}"}),
    ("unquoted-path", {"command": f"bash {BRACED}"}),
    ("unquoted-path", {"command": f"cd $CLAUDE_PROJECT_DIR && ./{SCRIPT}"}),
    ("unexpanded-path", {"command": f"'$CLAUDE_PROJECT_DIR/{SCRIPT}'"}),
    ("unexpanded-path", {"command": "sh", "args": [f"$CLAUDE_PROJECT_DIR/{SCRIPT}"]}),
    ("unexpanded-path", {"command": "sh", "args": [f'"{BRACED}"']}),
    ("unexpanded-path", {"command": "sh -e", "args": [BRACED]}),
    ("unexpanded-path", {"command": '"${CLAUDE_PLUGIN_ROOT}/hook.sh"'}),
    ("unexpanded-path", {"command": "& $CLAUDE_PROJECT_DIR/hook.ps1", "shell": "powershell"}),
    ("missing-script", {"command": f"{QUOTED}.old"}),
    ("missing-script", {"command": 'uv run --with rich "$CLAUDE_PROJECT_DIR/gone.py"'}),
    ("missing-program", {"command": "absent check"}),
    ("missing-program", {"command": f"zsh {QUOTED}"}),
    ("script-syntax", {"command": f'"{QUOTED}'}),
    ("script-syntax", {"command": f"python3 {QUOTED}"}),
    ("needs-bash", {"command": f"[[ -f x ]] || {QUOTED}"}),
    ("verdict-discarded", {"command": f"{QUOTED} || true"}),
    ("verdict-discarded", {"command": f"{QUOTED}; exit 0"}),
    ("verdict-discarded", {"command": f"{QUOTED} | cat"}),
    ("verdict-discarded", {"command": f"{QUOTED} &"}),
    ("verdict-discarded", {"command": f"{QUOTED} 2>/dev/null"}),
]
# For these there is one right answer, which --fix gives.
REPAIRED = [
    ({"matcher": "bash"}, {}),
    ({"matcher": "Edit Write"}, {"matcher": "Edit|Write"}),
    ({"matcher": "edit|write"}, {"matcher": "Edit|Write"}),
    ({"matcher": ["Bash", "Edit"]}, {"matcher": "Bash|Edit"}),
    ({"matcher": "Bash(npm *)"}, {"if": "Bash(npm *)"}),
    ({"event": "preToolUse"}, {}),
    ({"onFailure": "deny"}, {}),
    ({"onFailure": None}, {}),
    ({"timeout": "10"}, {}),
    ({"timeout": 10000}, {}),
    ({"type": "script"}, {}),
    ({"async": True}, {}),
    ({"command": f"./{SCRIPT}"}, {}),
    ({"command": f"./{SCRIPT}", "onFailure": None}, {}),
    ({"command": f"$CLAUDE_PROJECT_DIR/{SCRIPT}"}, {}),
    ({"command": f"echo é >&2; sh {SCRIPT}"}, {"command": f"echo é >&2; sh {QUOTED}"}),
    ({"command": "sh", "args": [SCRIPT]}, {"command": "sh", "args": [BRACED]}),
]


@pytest.mark.parametrize("change", SOUND, ids=str)
def test_a_sound_handler_has_no_fault(patient, change):
    assert patient.hook(**change).faults() == []


@pytest.mark.parametrize(("kind", "change"), BROKEN, ids=str)
def test_a_broken_handler_has_just_its_fault(patient, kind, change):
    assert patient.hook(**change).faults() == [kind]


@pytest.mark.parametrize(("change", "wanted"), REPAIRED, ids=str)
def test_a_repair_gives_the_very_bytes_of_the_sound_file(patient, change, wanted):
    from scaffold.doctor.diagnosis import diagnose
    from scaffold.doctor.repair import repair

    sound = patient.hook(**wanted).settings.read_bytes()
    _, left = repair(diagnose(patient.hook(**change).root))
    assert patient.settings.read_bytes() == sound
    assert not left.fails(strict=True)


@pytest.mark.parametrize(
    ("kind", "line", "old", "new"),
    [
        ("settings-syntax", 10, '"timeout"', '// seconds\n"timeout"'),
        ("settings-syntax", 11, '"block"', '"block",'),
        ("settings-syntax", 10, "10", "ten"),
        ("settings-syntax", 5, '"Bash"', "'Bash'"),
        ("conflict-markers", 10, '            "timeout": 10,', "<<<<<<< a\n=======\n>>>>>>> b"),
        ("duplicate-key", 3, '"PreToolUse"', '"PreToolUse": [],\n"PreToolUse"'),
        ("setting-type", 1, "{", '{"env": [],'),
        ("setting-type", 1, "{", '{"permissions": {"deny": "Read(.env)"},'),
        ("permission-rule", 1, "{", '{"permissions": {"deny": ["Read(.env"]},'),
        ("hooks-disabled", 1, "{", '{"disableAllHooks": true,'),
        ("ignored-key", 1, "{", '{"debug": {"hooks": true},'),
        ("misplaced-hooks", 1, "{", '{"Stop": [],'),
        ("misplaced-hooks", 2, '"hooks"', '"Hooks"'),
        ("invalid-hook", 3, '"PreToolUse"', '"Stop": [{"command": "npm test"}], "PreToolUse"'),
        ("invalid-hook", 3, '"PreToolUse"', '"Stop": "npm test", "PreToolUse"'),
    ],
)
def test_a_fault_in_the_text_is_found_on_its_line(patient, kind, line, old, new):
    text = patient.hook().settings.read_text().replace(old, new, 1)
    patient.write(patient.settings, text)
    assert [(found.id, found.place.line) for found in patient.findings()] == [(kind, line)]


def test_the_effect_of_an_invalid_handler_depends_on_its_event(patient):
    assert "whole file" in patient.hook(timeout=0).findings()[0].effect
    assert "rest of the file" in patient.hook("", event="Stop", timeout=0).findings()[0].effect


def test_a_missing_python_script_is_said_to_block(patient):
    patient.hook(command='python3 "$CLAUDE_PROJECT_DIR/gone.py"', onFailure="continue")
    assert "blocks every PreToolUse" in patient.findings()[0].effect


@pytest.mark.parametrize(
    ("kind", "change"),
    [
        ("unknown-event", {"event": "PreTeleport"}),
        ("unknown-tool", {"matcher": "Bash|Teleport"}),
        ("loose-matcher", {"matcher": "Bash|Edit|Write|mcp__.*"}),
        ("guard-gap", {"matcher": "Edit"}),
        ("guard-gap", {"if": "Bash(git push *)"}),
        ("async-cut-short", {"event": "SessionEnd", "code": "", "async": True}),
    ],
    ids=str,
)
def test_notes(patient, kind, change):
    assert (patient.hook(**change).notes(), patient.faults()) == ([kind], [])


@pytest.mark.parametrize(
    ("kind", "change"),
    [
        ("guard-disarmed", {"onFailure": "continue"}),
        ("guard-disarmed", {"async": True}),
        ("duplicate-handler", {}),
    ],
)
def test_a_local_copy_of_a_guard(patient, kind, change):
    local = patient.hook(**change).settings.rename(patient.root / ".claude/settings.local.json")
    assert (kind, local) in [(found.id, found.place.file) for found in patient.hook().findings()]


def test_the_file_that_wins_decides_whether_hooks_are_disabled(patient):
    patient.hook().write(patient.home / ".claude/settings.json", '{"disableAllHooks": true}')
    assert patient.faults() == ["hooks-disabled"]
    patient.write(".claude/settings.local.json", '{"disableAllHooks": false}')
    assert patient.faults() == []


def test_a_path_on_one_machine_is_a_fault_only_in_shared_settings(patient):
    patient.hook(command=json.dumps(str(patient.root / SCRIPT)))
    assert patient.faults() == ["machine-path"]
    patient.settings.rename(patient.root / ".claude/settings.local.json")
    assert patient.faults() == []


def test_a_local_guard_that_a_session_in_a_subfolder_would_not_find(patient):
    patient.hook().settings.rename(patient.root / ".claude/settings.local.json")
    assert (patient.faults(), patient.notes()) == ([], ["local-in-subfolder"])


def test_hooks_in_a_file_that_is_never_read(patient):
    patient.hook().settings.rename(patient.root / ".claude/hooks.json")
    assert patient.faults() == ["misplaced-hooks"]


@pytest.mark.parametrize(
    ("kind", "event", "matcher"),
    [
        ("dead-matcher", "PostToolUse", "Grep|Glob"),
        ("dead-matcher", "SessionStart", "start"),
        ("misspelt-event", "SessionStarted", None),
    ],
)
def test_names_that_look_right_and_never_fire(patient, kind, event, matcher):
    assert patient.hook("", event=event, matcher=matcher).faults() == [kind]
