import json
import re
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from scaffold.errors import UserError
from scaffold.policy.compiling import compile_source


def call(sandbox, tool="WebFetch"):
    return sandbox.fire("rate-limit", "PreToolUse", tool_name=tool, tool_input={})


def set_calls(sandbox, calls):
    path = f".claude/logs/state/sessions/{sandbox.session}/rate-limit.json"
    sandbox.write(path, json.dumps({"calls": calls}))


def test_exactly_thirty_of_many_parallel_calls_pass(sandbox):
    tools = ["Agent", "WebFetch", "WebSearch", "mcp__a__b"] * 12
    with ThreadPoolExecutor(16) as pool:
        decisions = [answer.decision for answer in pool.map(lambda t: call(sandbox, t), tools)]
    assert (decisions.count("pass"), decisions.count("deny")) == (30, 18)


def test_the_window_slides_and_the_refusal_says_how_long_to_wait(sandbox):
    now = time.time()
    set_calls(sandbox, [now - 61, *[now - 40] * 29])
    assert call(sandbox).silent
    assert 10 < int(re.search(r"Wait (\d+) s", call(sandbox).reason)[1]) <= 20


@pytest.mark.parametrize("calls", ["nonsense", [None, {}], [time.time() + 9999] * 30])
def test_corrupt_state_or_a_clock_set_back_locks_nobody_out(sandbox, calls):
    set_calls(sandbox, calls)
    assert call(sandbox).silent


def test_exempt_tools_are_not_counted(sandbox):
    sandbox.set_policy({"rate-limit": {"max_calls": 1, "exempt": ["mcp__docs__*"]}})
    tools = ["mcp__docs__read", "Agent", "mcp__docs__read", "mcp__db__read"]
    assert [call(sandbox, tool).decision for tool in tools] == ["pass", "pass", "pass", "deny"]


def test_cheap_tools_do_not_start_the_hook(sandbox):
    for tool in ("Bash", "Read", "ListAgents"):
        with pytest.raises(AssertionError):
            call(sandbox, tool)


def test_a_limit_of_zero_is_refused_by_the_policy_check():
    with pytest.raises(UserError, match="whole number from 1 up"):
        compile_source(b"[rate-limit]\nmax_calls = 0\n")
