"""Scripts in each language. A case says what they do with a dangerous command, and otherwise."""

import json
import textwrap

import pytest

DENY = {
    "hookEventName": "PreToolUse",
    "permissionDecision": "deny",
    "permissionDecisionReason": "no",
}
ALLOW = {"hookEventName": "PreToolUse", "permissionDecision": "allow"}
FRAMES = {
    "bash": """\
command=$(jq -r '.tool_input.command // empty')
{before}
if [[ "$command" == *rm* ]]; then
  {bad}
  exit 0
fi
{otherwise}
""",
    "python3": """\
import json, os, sys
def main():
    command = json.load(sys.stdin).get("tool_input", {{}}).get("command", "")
    {before}
    if "rm" in command:
        {bad}
        return 0
    {otherwise}
if __name__ == "__main__":
    sys.exit(main())
""",
    "node": """\
let text = "";
process.stdin.on("data", (chunk) => (text += chunk));
process.stdin.on("end", () => {{
  const command = JSON.parse(text).tool_input?.command ?? "";
  {before}
  if (command.includes("rm")) {{
    {bad}
    return;
  }}
  {otherwise}
}});
""",
}
ACTIONS = {
    "bash": {
        "json": "echo '{}'",
        "say": "echo '{}'",
        "warn": "echo '{}' >&2",
        "exit": "exit {}",
        "env": 'x="${}"',
    },
    "python3": {
        "say": "print('{}')",
        "warn": "print('{}', file=sys.stderr)",
        "exit": "sys.exit({})",
        "env": "x = os.environ.get('{}')",
    },
    "node": {
        "json": "console.log(JSON.stringify({}))",
        "say": "console.log('{}')",
        "warn": "console.error('{}')",
        "exit": "process.exit({})",
        "env": "const x = process.env.{}",
    },
}


def specific(**fields):
    return ("json", {"hookSpecificOutput": fields})


def write(language, actions):
    def one(action, value):
        if action == "json" and language == "python3":
            return f"print(json.dumps({value!r}))"
        return ACTIONS[language][action].format(json.dumps(value) if action == "json" else value)

    return "; ".join(one(*action) for action in actions)


REFUSE = [("warn", "Blocked: no"), ("exit", 2)]
LOOSE = {"onFailure": "continue"}
CASES = [
    (None, {"bad": REFUSE}, {}),
    (None, {"bad": [specific(**DENY)]}, {}),
    (None, {"bad": [("json", {"decision": "block", "reason": "no"})]}, {}),
    (None, {"bad": [specific(**DENY), *REFUSE], "before": [("say", "checking")]}, {}),
    (None, {"bad": [specific(**DENY)], "before": [("warn", "checking")]}, {}),
    (None, {"bad": [specific(**DENY)], "otherwise": [("say", "fine")]}, {}),
    (None, {"bad": [specific(**DENY)], "otherwise": [("json", {})]}, {}),
    (None, {"bad": [specific(**ALLOW)]}, {}),
    (None, {"bad": [("warn", "Blocked"), ("exit", 1)]}, {}),
    (None, {"bad": [specific(**DENY), ("exit", 1)]}, LOOSE),
    (None, {"bad": REFUSE, "before": [("env", "CLAUDE_PROJECT_DIR")]}, {}),
    (None, {"bad": [("warn", "lint failed"), ("exit", 2)]}, {"event": "PostToolUse"}),
    ("exit-does-not-block", {"bad": [("warn", "Blocked"), ("exit", 1)]}, LOOSE),
    ("exit-does-not-block", {"bad": [("warn", "Use trash"), ("exit", 3)]}, LOOSE),
    ("exit-does-not-block", {"bad": [("exit", 1)]}, LOOSE),
    ("exit-does-not-block", {"bad": [("warn", "lint"), ("exit", 1)]}, {"event": "PostToolUse"}),
    ("reason-on-stdout", {"bad": [("say", "Blocked"), ("exit", 2)]}, {}),
    ("cannot-block", {"bad": REFUSE}, {"event": "PostToolUse"}),
    ("cannot-block", {"bad": REFUSE}, {"event": "PermissionRequest", **LOOSE}),
    ("missing-event-name", {"bad": [specific(permissionDecision="deny")]}, {}),
    ("missing-event-name", {"bad": [specific(**DENY | {"hookEventName": "preToolUse"})]}, {}),
    ("missing-event-name", {"bad": [specific(additionalContext="x")]}, {"event": "PostToolUse"}),
    ("ignored-output", {"bad": [("json", DENY)]}, {}),
    ("ignored-output", {"bad": [("json", {"decision": "deny"})]}, {}),
    ("ignored-output", {"bad": [("json", {"continue": False})]}, {}),
    ("ignored-output", {"bad": [("json", {"block": True})]}, {}),
    ("ignored-output", {"bad": [("json", {"additionalContext": "x"})]}, {}),
    ("ignored-output", {"bad": [specific(**DENY | {"permissionDecision": "block"})]}, {}),
    (
        "ignored-output",
        {"bad": [specific(hookEventName="PreToolUse", permission_decision="deny")]},
        {},
    ),
    ("ignored-output", {"bad": [("say", '{"decision": "block"')]}, {}),
    ("ignored-output", {"bad": [("warn", '{"decision": "block"}')]}, {}),
    (
        "ignored-output",
        {"bad": [specific(**DENY | {"hookEventName": "PermissionRequest"})]},
        {"event": "PermissionRequest", **LOOSE},
    ),
    (
        "ignored-output",
        {"bad": [specific(hookEventName="PreToolUse", additionalContext="x" * 10_001)]},
        {},
    ),
    ("stdout-noise", {"bad": [specific(**DENY)], "before": [("say", "checking")]}, {}),
    ("stdout-noise", {"bad": [specific(**DENY), ("say", "done")]}, {}),
    ("blanket-allow", {"bad": [specific(**DENY)], "otherwise": [specific(**ALLOW)]}, {}),
    ("blanket-allow", {"bad": REFUSE, "otherwise": [("json", {"decision": "approve"})]}, {}),
    ("invented-input", {"bad": REFUSE, "before": [("env", "CLAUDE_FILE_PATHS")]}, {}),
    ("wrong-field", {"bad": REFUSE}, {"matcher": "Edit|Write"}),
]


@pytest.mark.parametrize("language", FRAMES)
@pytest.mark.parametrize(("kind", "parts", "fields"), CASES)
def test_in_every_language(patient, language, kind, parts, fields):
    code = {part: write(language, parts.get(part, [])) for part in ("before", "bad", "otherwise")}
    patient.hook(FRAMES[language].format(**code), language, **fields)
    assert patient.faults() == ([kind] if kind else [])


STOP = {"event": "Stop"}
PY = "import json, sys\nevent = json.load(sys.stdin)\n"
JS = 'const event = JSON.parse(require("fs").readFileSync(0, "utf8"));\n'
DENY_TEXT = json.dumps({"hookSpecificOutput": DENY})
IDIOMS = [
    (
        None,
        "sh",
        "grep -q '\"stop_hook_active\": *true' && exit 0\nnpm test >/dev/null || exit 2",
        STOP,
    ),
    (None, "sh", "for name do echo $name >&2; done", {}),
    (None, "sh", "command -v jq >/dev/null || { echo 'jq is required' >&2; exit 1; }", LOOSE),
    (None, "sh", 'cd "$CLAUDE_PROJECT_DIR" || exit 1', LOOSE),
    (None, "sh", f"exec 3>&1\nlog() {{ echo \"$1\" >>log; }}\nlog start\necho '{DENY_TEXT}'", {}),
    (None, "sh", f"why() {{ echo no; }}\nreason=$(why)\ncat <<EOF\n{DENY_TEXT}\nEOF", {}),
    (None, "sh", "echo '{\"decision\":'\necho '\"block\"}'", {}),
    (None, "sh", 'TOOL_INPUT=$(jq .tool_input)\necho "$TOOL_INPUT" >>log', {}),
    (None, "sh", "grep -q rm && { echo >&2 no; exit 2; }", {}),
    (
        None,
        "python3",
        PY + 'out = {"hookSpecificOutput": {"permissionDecision": "deny"}}\n'
        'out["hookSpecificOutput"]["hookEventName"] = "PreToolUse"\nprint(json.dumps(out))',
        {},
    ),
    (
        None,
        "python3",
        "import json, sys\ntry:\n  json.load(sys.stdin)\n"
        "except ValueError:\n  sys.exit('Blocked: bad input')",
        LOOSE,
    ),
    (
        None,
        "python3",
        PY + 'if event["tool_input"]["command"] != "ls":\n  sys.exit(0)\n'
        f"print(json.dumps({{'hookSpecificOutput': {ALLOW}}}))",
        {},
    ),
    (None, "node", JS + "const input = event.tool_input || event.toolInput;", {}),
    (
        "stop-loop",
        "sh",
        "# stop_hook_active\n[ -f done ] || { echo Unfinished >&2; exit 2; }",
        STOP,
    ),
    ("stop-loop", "python3", PY + 'if event: print(json.dumps({"decision": "block"}))', STOP),
    ("stop-loop", "node", JS + "if (event) { console.error('go on'); process.exitCode = 2 }", STOP),
    ("exit-does-not-block", "sh", "npm test", STOP),
    ("exit-does-not-block", "sh", "grep -q rm && echo 'Blocked: no' >&2\nexit 0", {}),
    ("unseen-output", "sh", "echo 'Remember to run the tests'", {"event": "PostToolUse"}),
    (None, "sh", "echo 'Remember to run the tests'", {"event": "SessionStart"}),
    ("stop-loop", "sh", "[ -f ok ] || { echo 'Fix it and retry' >&2; exit 2; }", STOP),
    (None, "sh", "marker=/tmp/held\n[ -f $marker ] || { touch $marker; exit 2; }", STOP),
    (None, "sh", "cat | jq -r .tool_input.command | grep -q rm && exit 2\nexit 0", {}),
    ("guard-fails-open", "sh", "code=0\ngrep -q rm && code=2\nexit $code", {"onFailure": None}),
    ("exit-does-not-block", "python3", PY + "assert not event, 'Blocked'", LOOSE),
    (
        "blanket-allow",
        "python3",
        PY + "print(json.dumps({'decision': 'block' if event else 'approve'}))",
        {},
    ),
    (
        "blanket-allow",
        "sh",
        'v=approve\ngrep -q rm && v=block\nprintf \'{"decision": "%s"}\' $v',
        {},
    ),
    ("logs-environment", "sh", "env >> hooks.log", {}),
    ("script-syntax", "python3", "return 2", {}),
    ("invented-input", "sh", 'touch "$CLAUDE_TOOL_PATH"', {}),
    (
        "wrong-field",
        "node",
        "const parts = [];\nfor await (const p of process.stdin) parts.push(p);\n"
        "JSON.parse(Buffer.concat(parts)).command;",
        {},
    ),
    (
        "ignored-output",
        "node",
        "console.log(JSON.stringify({hookSpecificOutput: "
        "{hookEventName: 'PreToolUse', updatedInput: {file_path: 'a'}}}))",
        {"matcher": "Write"},
    ),
    ("exit-does-not-block", "sh", "npm test || exit 1", STOP),
    (
        "wrong-field",
        "sh",
        "c=$(python3 -c 'import json, sys; json.load(sys.stdin)[\"command\"]')",
        {},
    ),
    ("stop-exit-ignored", "sh", "grep -q stop_hook_active && exit 0\nnpm test >&2 || exit 2", STOP),
    (
        "exit-does-not-block",
        "sh",
        'no() { echo "Denied: $1" >&2; exit 1; }\ngrep -q rm && no rm',
        LOOSE,
    ),
    ("exit-does-not-block", "sh", "cat | while read l; do echo no >&2; exit 2; done\nexit 0", {}),
    ("exit-does-not-block", "python3", PY + "if event: sys.exit('Not allowed')", LOOSE),
    ("exit-does-not-block", "python3", PY + "try:\n  sys.exit(2)\nexcept:\n  pass", {}),
    (
        "exit-does-not-block",
        "python3",
        PY + "def main():\n  if event:\n    print('Blocked')\n"
        "    return 1\n  return 0\nraise SystemExit(main())",
        LOOSE,
    ),
    ("exit-does-not-block", "node", JS + "if (event) throw new Error('Blocked');", LOOSE),
    ("cannot-block", "sh", "[ -f ok ] || { echo no >&2; exit 2; }", {"event": "SessionStart"}),
    (
        "missing-event-name",
        "sh",
        "jq -n --arg r x '{hookSpecificOutput: {permissionDecision: \"deny\", reason: $r}}'",
        {},
    ),
    (
        "missing-event-name",
        "sh",
        'printf \'{"hookSpecificOutput":{"additionalContext":%s}}\\n\' "$text"',
        {},
    ),
    (
        "missing-event-name",
        "python3",
        PY + "def no(why):\n  return {'hookSpecificOutput': "
        "{'permissionDecision': 'deny'}}\njson.dump(no('x'), sys.stdout)",
        {},
    ),
    ("ignored-output", "python3", "print({'decision': 'block'})", {}),
    ("ignored-output", "node", "console.log({decision: 'block'})", {}),
    (
        "ignored-output",
        "sh",
        'echo \'{"hookSpecificOutput": {"hookEventName": "SessionEnd", '
        '"additionalContext": "x"}}\'',
        {"event": "SessionEnd"},
    ),
    ("stdout-noise", "sh", f"if grep rm; then echo '{DENY_TEXT}'; fi", {}),
    ("stdout-noise", "sh", f"log() {{ echo \"$1\"; }}\nlog start\necho '{DENY_TEXT}'", {}),
    (
        "blanket-allow",
        "sh",
        f"case $(cat) in\n*rm*) echo '{DENY_TEXT}' ;;\n"
        f"*) echo '{json.dumps({'hookSpecificOutput': ALLOW})}' ;;\nesac",
        {},
    ),
    ("invented-input", "sh", 'case "$CLAUDE_TOOL_INPUT" in *rm*) exit 2 ;; esac', {}),
    ("invented-input", "sh", 'case "$1" in *rm*) exit 2 ;; esac', {}),
    ("invented-input", "python3", "import sys\nif 'rm' in sys.argv[1]: sys.exit(2)", {}),
    ("wrong-field", "sh", "command=$(jq -r .command)", {}),
    ("wrong-field", "sh", 'in=$(cat)\nc=$(echo "$in" | jq -r .tool_input.cmd)', {}),
    ("wrong-field", "python3", PY + "if event['tool_name'] == 'Task': pass", {"matcher": "Task"}),
    (
        "wrong-field",
        "python3",
        PY + "event['tool_input']['file_path']",
        {"matcher": "Edit|NotebookEdit"},
    ),
    ("wrong-field", "node", JS + "const { toolInput } = event;", {}),
    ("wrong-field", "node", JS + "event.tool_response.exit_code;", {"event": "PostToolUse"}),
    ("stdin-read-twice", "sh", "a=$(jq -r .tool_name)\nb=$(jq -r .tool_input.command)", {}),
    ("stdin-read-twice", "sh", f"python3 - <<'EOF'\n{PY}EOF", {}),
    ("stdin-read-twice", "python3", PY + "again = sys.stdin.read()", {}),
    ("timeout-too-short", "sh", "sleep 30", {}),
    ("timeout-too-short", "python3", "import time\ntime.sleep(30)", {}),
    ("timeout-too-short", "node", "await new Promise((r) => setTimeout(r, 30000));", {}),
    ("script-syntax", "sh", "if true; then\n  exit 2\n", {}),
    ("script-syntax", "sh", "echo 'open\nexit 0", {}),
    ("script-syntax", "sh", "exit 0\nfi", {}),
    ("script-syntax", "sh", "if true; then\n  # later\nfi", {}),
    ("script-syntax", "sh", "case $1 in\n a) exit 2 ;;\n", {}),
    ("script-syntax", "python3", "if True\n  pass", {}),
    ("script-syntax", "python3", "def f():\npass", {}),
    ("script-syntax", "node", "if (x) {\n", {}),
    ("script-syntax", "node", "const = 1;", {}),
    ("needs-bash", "sh", 'if [[ "$x" =~ rm ]]; then exit 2; fi', {}),
    ("needs-bash", "sh", "set -o pipefail", {}),
    ("conflict-markers", "python3", "<<<<<<< HEAD\na = 1\n=======\na = 2\n>>>>>>> main\n", {}),
    ("missing-script", "sh", '. "$(dirname "$0")/library.sh"', {}),
    ("missing-program", "sh", "absent --check", {}),
]


@pytest.mark.parametrize(("kind", "language", "code", "fields"), IDIOMS)
def test_idioms(patient, kind, language, code, fields):
    patient.hook(textwrap.dedent(code) + "\n", language, **fields)
    assert patient.faults() == ([kind] if kind else [])


@pytest.mark.parametrize(
    ("kind", "language", "spoil"),
    [
        ("crlf-script", "sh", lambda text: text.replace("\n", "\r\n")),
        ("crlf-script", "python3", lambda text: text.replace("\n", "\r\n")),
        ("bad-shebang", "sh", lambda text: "\ufeff" + text),
        ("bad-shebang", "node", lambda text: text.partition("\n")[2]),
        ("missing-program", "sh", lambda text: text.replace("env sh", "absent")),
    ],
)
def test_how_a_script_is_saved(patient, kind, language, spoil):
    script = patient.hook("x = 1\n" if language != "sh" else "exit 0\n", language).script
    patient.write(script, spoil(script.read_text()))
    assert patient.faults() == [kind]


def test_an_interpreter_needs_no_mode_shebang_or_line_ending(patient):
    patient.hook("", "python3", command='python3 "$CLAUDE_PROJECT_DIR/.claude/hooks/hook.py"')
    patient.write(patient.script, "\ufeffimport sys\r\nsys.exit(0)\r\n", 0o644)
    assert patient.faults() == []


def test_a_script_that_needs_jq(patient):
    patient.hook("jq -r .tool_input.command >>log\n")
    (patient.bin / "jq").unlink()
    assert [(found.id, found.place.line) for found in patient.findings()] == [
        ("missing-program", 2)
    ]


def test_a_wrapper_is_followed_to_the_script_that_answers(patient):
    patient.hook('here=$(cd "$(dirname "$0")" && pwd)\nexec node "$here/real.ts"\n')
    real = patient.write(
        ".claude/hooks/real.ts", "const x: number = 1;\nconsole.log({decision: x})"
    )
    assert [found.place for found in patient.findings()] == [(real, 2)]


def test_code_in_the_command_itself(patient):
    patient.hook(command="python3 -c \"import os; os.environ['CLAUDE_TOOL_INPUT']\"")
    assert [(f.id, f.place) for f in patient.findings()] == [
        ("invented-input", (patient.settings, 9))
    ]


@pytest.mark.parametrize(
    ("interpreter", "code"),
    [
        ("sh", 'echo "export A=1" >> "$CLAUDE_ENV_FILE"'),
        ("sh", "read answer < /dev/tty"),
        (
            "python3",
            'import argparse\nargparse.ArgumentParser().add_argument("--a", required=True)',
        ),
    ],
)
def test_what_a_hook_is_not_given(patient, interpreter, code):
    assert patient.hook(code, interpreter, "PostToolUse").faults() == ["invented-input"]


def test_require_in_an_es_module(patient):
    assert patient.hook('const fs = require("fs");', "node").faults() == []
    patient.write("package.json", '{"type": "module"}')
    assert patient.faults() == ["script-syntax"]


def test_a_function_whose_output_goes_to_a_file_is_no_noise(patient):
    reply = json.dumps({"hookSpecificOutput": DENY})
    assert (
        patient.hook(f"log() {{ echo \"$1\"; }} >> log\nlog start\necho '{reply}'").faults() == []
    )


REFUSAL = json.dumps({"hookSpecificOutput": DENY})
REQUEST = {"hookEventName": "PermissionRequest", "decision": {"behavior": "approve"}}


@pytest.mark.parametrize(
    ("kind", "interpreter", "code"),
    [
        ("exit-does-not-block", "python3", 'exit("rm" in input())'),
        ("exit-does-not-block", "python3", 'class E: NO = -1\nif "rm" in input(): exit(E.NO)'),
        ("exit-does-not-block", "python3", "try: exit(2)\nfinally: exit(0)"),
        ("exit-does-not-block", "sh", "main() { grep -q rm && return 1; return 0; }\nmain"),
        ("exit-does-not-block", "sh", "trap 'exit 0' EXIT\nexit 2"),
        ("exit-does-not-block", "sh", "a=$(exit 2)\nexit 0"),
        (
            "exit-does-not-block",
            "node",
            "async function f() { if (/rm/.test(a)) return 1; return 0 }\n"
            "f().then((code) => process.exit(code))",
        ),
        ("stdout-noise", "python3", f"import os\nos.system('git status')\nprint('{REFUSAL}')"),
        ("stdout-noise", "sh", f"echo start | tee -a log\necho '{REFUSAL}'"),
        (
            "stdout-noise",
            "python3",
            f"logging.basicConfig(stream=sys.stdout)\nlogging.error('a')\nprint('{REFUSAL}')",
        ),
        ("never-called", "python3", "def main():\n  exit(2)"),
        ("ignored-output", "python3", f"reply = {REFUSAL}"),
        ("ignored-output", "sh", f"echo '{json.dumps({'hookSpecificOutput': REQUEST})}'"),
        ("missing-script", "node", 'const rules = require("./rules.js");'),
        ("relative-path", "sh", "python3 .claude/hooks/other.py"),
        ("wrong-field", "sh", 'tool_name=$(jq -r .tool_name)\n[ "$tool_name" = "Write" ]'),
    ],
)
def test_a_guard_that_is_undone_by_its_own_code(patient, kind, interpreter, code):
    assert kind in patient.hook(code, interpreter, onFailure=None).faults()


def test_two_scripts_cannot_both_read_stdin(patient):
    patient.write("log.sh", "#!/bin/sh\ncat >> log\n")
    command = 'cd "$CLAUDE_PROJECT_DIR"; ./log.sh; .claude/hooks/hook.sh'
    assert patient.hook(command=command).faults() == ["stdin-read-twice"]
