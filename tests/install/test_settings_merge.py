import json
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from jinja2 import Environment

from hookkit.agents.claude.registration import LAUNCHER, Registration
from scaffold.install.settings import NO_RECORD, NOTHING, Wanted, differences, merge
from scaffold.settings import layout as json_layout
from scaffold.settings.file import SettingsError, SettingsFile, read_settings
from scaffold.settings.handlers import our_entries
from scaffold.template.partials import macros
from tests.support import CHECKOUT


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


RELEASED = 'set -- a block "$CLAUDE_PROJECT_DIR/.claude/hooks/managed/launch.sh"; command . "$3"'
PIECES = ["set -- ", "a,b ", "block ", '"', "$R", f'/{LAUNCHER}"', " own", "; ", RELEASED]


@given(st.lists(st.sampled_from(PIECES), max_size=9).map("".join) | values)
@example(RELEASED)
@example(macros("command").hook_command("a,b", "block"))
@example(macros("command").hook_command("a", "block", way_up="../"))
@example(macros("command").hook_command("a", "block", own=True))
def test_the_merge_and_the_hooks_recognise_the_same_handlers(command):
    found = Registration("Stop", None, {"command": command})
    ids = ",".join(found.hooks) if found.is_managed else ""
    assert macros("merge").managed_ids(found.handler) == ids


def test_a_shared_handler_replaces_the_released_ones():
    groups = [{"hooks": [{"command": RELEASED.replace(" a ", f" {hook} ")}]} for hook in "ab"]
    raw = json.dumps({"hooks": {"Stop": groups}}).encode()
    shared = entry("b,a", "Stop")
    assert shared.hooks == ["b", "a"]
    raw, _ = merged(raw, Wanted([shared], []), NO_RECORD)
    assert json.loads(raw) == {"hooks": {"Stop": [{"hooks": [shared.handler]}]}}


@pytest.mark.parametrize(
    ("hooks", "handlers"),
    [
        ({"a": "A|B", "b": "B|C"}, {"a,b": "A|B|C"}),
        ({"a": "A", "b": "*"}, {"a,b": None}),
        ({"a": "A", "async": "A"}, {"a": "A", "async": "A"}),
        ({"a": "B", "guard": "A|B"}, {"guard,a": "A|B"}),
        ({"a": "x.*", "guard": "*"}, {"guard,a": None}),
        ({"a": "A|x.*", "guard": "A|B"}, {"guard,a": "A|B", "a": "x.*"}),
        ({"a": "A|B.*", "guard": "A|B"}, {"guard": "A|B", "a": "A|B.*"}),
        ({"a": "*", "b": "A|C", "guard": "A"}, {"guard": "A", "a,b": None}),
    ],
    ids=str,
)
def test_hooks_share_handlers_and_none_fails_closed_on_more_tools(hooks, handlers):
    jinja = Environment(extensions=["jinja2_ansible_filters.AnsibleCoreFiltersExtension"])
    sharing = jinja.from_string((CHECKOUT / "templates/partials/sharing.jinja").read_text())
    specs, shared = [], []
    for hook, matcher in hooks.items():
        specs.append({"id": hook, "names": matcher.split("|"), "timeout": 5})
        specs[-1]["onFailure"] = "block" if hook == "guard" else "continue"
        specs[-1] |= {"async": True} if hook == "async" else {}
    sharing.module.share(specs, shared)
    assert {ids: fields["matcher"] for ids, fields in shared} == handlers
    for ids, fields in shared:
        assert fields["timeout"] == 5 * len(ids.split(","))
        assert (fields["onFailure"] == "block") == ("guard" in ids)


def test_hooks_run_in_their_order(rendered):
    entries = our_entries(read_settings(rendered("strict") / ".claude/settings.json").data)
    hooks = {e.event: e.hooks for e in reversed(entries)}
    assert hooks["PreToolUse"][0] == "guard"
    assert hooks["PostToolUse"] == ["secret-mask", "format", "lint", "snapshot", "audit-log"]
    assert hooks["Stop"][:2] == ["stop-gate", "claim-check"]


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
        (b'{\n  "a": ,\n}', "line 2, column 8: Expecting value"),
        (b"[]", "must hold a JSON object"),
        ("{}".encode("utf-16"), "Save it as UTF-8"),
        (b"[" * 100_000, "nested too deeply"),
    ],
    ids=["comma", "comment", "nan", "no-value", "array", "utf-16", "deep"],
)
def test_an_unreadable_file_is_explained(tmp_path, raw, complaint):
    (tmp_path / "settings.json").write_bytes(raw)
    with pytest.raises(SettingsError, match=complaint):
        read_settings(tmp_path / "settings.json")
