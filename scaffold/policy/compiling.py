"""Checks hooks.toml with the hooks' own compiler."""

import pkgutil
from typing import Any

from hookkit import hooks
from hookkit.policy import POLICY_FILE
from hookkit.policy.compiler import PolicyError, compile_policy
from hookkit.policy.loading import normalised
from scaffold.errors import UserError

_HOOKS = [found.name.replace("_", "-") for found in pkgutil.iter_modules(hooks.__path__)]


def compile_source(source: bytes, name: str = POLICY_FILE) -> dict[str, Any]:
    try:
        return compile_policy(normalised(source), _HOOKS, all_hooks_present=True)
    except PolicyError as error:
        raise UserError(str(error).replace(POLICY_FILE, name)) from None
