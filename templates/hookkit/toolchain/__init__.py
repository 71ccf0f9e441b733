"""Finds and runs a project's own formatters, linters, type checkers and tests.

Nothing here knows a language. Each stack is data: the template's docs/stacks.md lists its keys.
"""

from __future__ import annotations

from hookkit.system.fastjson import Json


def installed_stacks() -> list[Json]:
    """The definitions of the stacks that this repo chose."""
    from hookkit.toolchain.stack_data import STACKS  # exists only once rendered

    return STACKS


def jobs_of_programs() -> dict[str, str]:
    """The linters, type checkers and test runners of every stack, chosen or not."""
    from hookkit.toolchain.stack_data import JOBS_OF_PROGRAMS

    return JOBS_OF_PROGRAMS
