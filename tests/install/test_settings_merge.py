import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hookkit.agents.claude.registration import Registration
from scaffold.install.settings import NO_RECORD, NOTHING, Wanted, differences, merge
from scaffold.settings import layout as json_layout
from scaffold.settings.file import SettingsError, SettingsFile, read_settings
from scaffold.settings.handlers import our_entries
from scaffold.template.partials import macros


def entry(hook, event, matcher=None, timeout=5):
    command = macros("command").hook_command(hook, "continue")
    return Registration(event, matcher, {"type": "command", "command": command, "timeout": timeout})


ONE = Wanted([entry("a", "PreToolUse", "Bash"), entry("b", "Stop")], ["Read(.env)", "Read(!x)"])
TWO = Wanted([entry("a", "PreToolUse", "Bash", 9), entry("c", "Setup")], ["Read(.env)", "Read(y)"])
LOOKALIKES = [
    macros("command").hook_command("a", "block", own=True),
    "shellcheck .claude/hooks/managed/launch.sh",
    'set -- a block "$HOME/launch.sh"; true',
]

values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(-1e30, 1e30) | st.text(max_size=4),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=2), inner, max_size=3)
    ),
    max_leaves=6,
)
handlers = st.fixed_dictionaries({"command": st.sampled_from(LOOKALIKES) | values}) | values
groups = st.fixed_dictionaries(
    {"hooks": st.lists(handlers, max_size=2) | values}, optional={"matcher": st.just("Bash")}
)
events = st.sampled_from(["PreToolUse", "Stop", "Setup", "Other"])
rules = st.lists(st.sampled_from(["Read(.env)", "Read(y)", "Read(z)", "Bash(x)"]), max_size=3)
documents = st.fixed_dictionaries(
    {},
    optional={
        "env": values,
        "hooks": st.dictionaries(events, st.lists(groups | values, max_size=2)),
        "permissions": st.fixed_dictionaries({}, optional={"deny": rules, "allow": rules}),
        "z": values,
    },
)
indents = st.sampled_from([None, 2, 4, "\t"])


def merged(raw, wanted, record):
    return merge(SettingsFile(Path("nowhere"), raw, json.loads(raw or "{}")), wanted, record)


@settings(max_examples=200)
@given(documents, indents, st.booleans(), st.sampled_from(["\n", "\r\n"]), st.booleans())
def test_merge_remerge_and_uninstall_keep_foreign_settings(theirs, indent, escape, newline, bom):
    text = json.dumps(theirs, indent=indent, ensure_ascii=escape) + "\n"
    raw = original = ("\ufeff" * bom + text.replace("\n", newline)).encode()
    record = NO_RECORD
    for wanted in (ONE, TWO, ONE):
        raw, record = merged(raw, wanted, record)
        assert differences(json.loads(raw), wanted, record) == {}
        assert merged(raw, wanted, record) == (raw, record)
    assert merged(raw, NOTHING, record)[0] == original


@given(values, values, indents)
def test_any_value_can_be_written_over_any_other(old, new, indent):
    written = json.loads(json_layout.rewrite(json.dumps(old, indent=indent), new))
    assert json.dumps(written, sort_keys=True) == json.dumps(new, sort_keys=True)


def test_untouched_text_keeps_its_spelling():
    raw = b'{\n\t"a" :  [1e3, "\\u00e9\\/"],\n\n\t"k": 1,\n\t"k": 2\n}'
    result, _ = merged(raw, ONE, NO_RECORD)
    assert result.startswith(raw[:-2] + b',\n\t"permissions": {\n\t\t"deny": [\n\t\t\t"Read')


def test_their_handler_in_our_group_stays_and_ours_is_renewed_in_place():
    raw, record = merged(None, ONE, NO_RECORD)
    document = json.loads(raw)
    theirs = {"type": "command", "command": "mine"}
    document["hooks"]["PreToolUse"][0]["hooks"].append(theirs)
    document["hooks"]["PreToolUse"].append({"hooks": [ONE.entries[0].handler]})
    raw, record = merged(json.dumps(document).encode(), TWO, record)
    assert json.loads(raw)["hooks"]["PreToolUse"] == [
        {"matcher": "Bash", "hooks": [TWO.entries[0].handler, theirs]}
    ]
    assert list(map(vars, our_entries(json.loads(raw)))) == list(map(vars, TWO.entries))


def test_our_exceptions_cannot_lift_their_rules():
    raw, _ = merged(b'{"permissions": {"deny": ["Bash(x)", "Read(x)"]}}', ONE, NO_RECORD)
    assert json.loads(raw)["permissions"]["deny"] == ["Bash(x)", *ONE.rules, "Read(x)"]


@pytest.mark.parametrize(
    ("allowed", "package", "exceptions"),
    [
        ("ci/.env", "", ["/ci/.env"]),
        ("./.env", "", ["/.env"]),
        (".env.test", "web", ["**/.env.test"]),
        ("fixtures/", "", ["**/fixtures/**/.env*"]),
        ("web/ci/**", "web", ["/ci/**/.env*"]),
        ("web", "web", ["**/.env*"]),
        ("apps/*/.env", "apps/web", ["/.env"]),
        ("api/.env", "web", []),
        ("keys/test.pem", "", []),
        ("~/.env", "", []),
    ],
)
def test_an_allowed_path_becomes_an_exception(allowed, package, exceptions):
    rules = ["Read(.env)"]
    macros("deny_rules").add_exceptions(rules, [allowed], package)
    assert rules[1:] == [f"Read(!{pattern})" for pattern in exceptions]


@pytest.mark.parametrize(
    ("raw", "complaint"),
    [
        (b'{\n  "a": 1,\n}', "line 2, column 9: JSON has no trailing commas"),
        (b'{\n  // note\n  "a": 1}', "line 2, column 3: JSON has no comments"),
        (b'{"a": "NaN",\n "b": NaN}', "line 2, column 7"),
        (b"[]", "must hold a JSON object"),
        ("{}".encode("utf-16"), "Save it as UTF-8"),
        (b"[" * 100_000, "nested too deeply"),
    ],
    ids=["comma", "comment", "nan", "array", "utf-16", "deep"],
)
def test_an_unreadable_file_is_explained(tmp_path, raw, complaint):
    (tmp_path / "settings.json").write_bytes(raw)
    with pytest.raises(SettingsError, match=complaint):
        read_settings(tmp_path / "settings.json")
