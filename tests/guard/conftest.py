import pytest

from benchmarks.shop import with_places
from scaffold.policy.judge import Judge
from tests.guard.scene import saved_home, scene  # noqa: F401
from tests.guard.shop import build_shop


@pytest.fixture(scope="session")
def shop(tmp_path_factory):
    return build_shop(tmp_path_factory.mktemp("home").resolve())


@pytest.fixture(scope="session")
def judges(shop):
    return {profile: Judge(shop, profile) for profile in ("minimal", "standard", "strict")}


@pytest.fixture
def rule_for(shop, judges, monkeypatch):
    """Gives the id of the rule that stops a call in the shop, or None."""
    monkeypatch.setenv("HOME", str(shop.parents[1]))
    monkeypatch.delenv("TMPDIR", raising=False)

    def rule_for(call, tool="Bash", profile="strict", policy=None):
        tool_input = with_places({"command": call} if isinstance(call, str) else call, shop)
        judges[profile].policy = policy or {}
        finding = judges[profile].verdict(tool, tool_input, shop)
        return finding and finding.rule.id

    return rule_for
