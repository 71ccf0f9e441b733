"""Checks hooks.toml with the hooks' own compiler."""

import pkgutil
from pathlib import Path
from typing import Any

from hookkit import hooks
from hookkit.policy import POLICY_FILE
from hookkit.policy.compiler import PolicyError, compile_policy
from hookkit.policy.loading import normalised, read_source
from scaffold.errors import UserError

_HOOKS = [found.name.replace("_", "-") for found in pkgutil.iter_modules(hooks.__path__)]


def compile_source(source: bytes, name: str = POLICY_FILE) -> dict[str, Any]:
    try:
        return compile_policy(normalised(source), _HOOKS, all_hooks_present=True)
    except PolicyError as error:
        raise UserError(str(error).replace(POLICY_FILE, name)) from None


def compiled_policy(root: Path, policy_file: Path | None = None) -> dict[str, Any]:
    if policy_file is not None:
        return compile_source(policy_file.read_bytes(), str(policy_file))
    return compile_source(read_source(str(root)))
