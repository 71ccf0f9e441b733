"""secret-mask beside the other hooks of `standard`, through the registered command."""

import json

import pytest

VALUE = "q7Lm2Zr9" + "Kc4Vb8Nx1Wd6"


@pytest.fixture
def shop(make_sandbox):
    sandbox = make_sandbox("standard", extra_hooks=["secret-mask"])
    sandbox.write(".env", f"SHOP_KEY={VALUE}\n")
    return sandbox


def answer_with_broken(shop, script):
    shop.write(f".claude/hooks/managed/{script}.py", "def handle(call):\n    raise ValueError\n")
    return printed(shop)


def printed(shop):
    call = {"tool_name": "Bash", "tool_input": {"command": "make"}}
    [answer] = shop.fire_all("PostToolUse", **call, tool_response={"stdout": VALUE})
    return answer


def test_another_hooks_crash_leaves_the_replacement(shop):
    answer = answer_with_broken(shop, "audit_log")
    assert (answer.code, "audit-log did not finish" in answer.notice) == (0, True)
    assert answer.output["hookSpecificOutput"]["updatedToolOutput"] == {
        "stdout": "[hidden: SHOP_KEY]"
    }


def test_the_person_hears_when_it_fails_and_the_next_call_works(shop):
    printed(shop)
    [index] = (shop.project / ".claude/logs").rglob("secret-files-*.json")
    index.write_text(json.dumps({"near": {"": 7}}))
    assert "with nothing hidden" in printed(shop).notice
    assert "[hidden: SHOP_KEY]" in printed(shop).stdout


def test_context_drops_the_password_in_a_utf_16_requirements_file(shop):
    requirements = shop.project / "requirements.txt"
    for text in ("flask\r\n", f"flask\r\n--index-url https://me:{VALUE}@pypi.test/simple\r\n"):
        requirements.write_bytes(text.encode("utf-16"))
        answer = shop.fire("context", "SessionStart", source="startup")
    assert "https://me:[redacted]@pypi.test" in answer.context
