import importlib
import re
import tomllib

from hookkit.policy.schema import defaults_of
from tests.support import CHECKOUT


def test_the_manual_shows_every_setting_with_its_default():
    page = (CHECKOUT / "docs/lifecycle-hooks.md").read_text()
    shown = tomllib.loads("".join(re.findall(r"```toml\n(.*?)```", page, re.DOTALL)))
    assert list(shown) == re.findall(r"^## (.+)", page, re.MULTILINE)
    for hook, settings in shown.items():
        policy = importlib.import_module(f"hookkit.hooks.{hook.replace('-', '_')}.policy")
        assert settings == defaults_of(policy.Settings)
