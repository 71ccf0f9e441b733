"""Copier, spared costs that are most of a render and that change nothing in its result."""

import functools
import gc
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import yaml
from jinja2 import Environment

from scaffold.catalogue import YAML_LOADER


def run_copy(template: Path, output: Path, data: dict[str, Any], answers_file: str) -> None:
    """Both folders are scratch ones, outside git."""
    gc.disable()  # importing copier and compiling templates make much that lives on
    try:
        import copier
        from plumbum import local

        with (
            local.env(PATH=""),  # or it runs `git config` for each file that it writes
            _swapped(yaml, "SafeLoader", YAML_LOADER),
            _swapped(Environment, "from_string", _compiling_once()),
        ):
            copier.run_copy(
                str(template),
                output,
                data,
                answers_file=answers_file,
                settings=copier.Settings(),  # not this user's own defaults
                defaults=True,
                quiet=True,
            )
    finally:
        gc.enable()


def _compiling_once() -> Any:
    """Copier compiles each part of each path anew."""
    anew = Environment.from_string
    once = functools.cache(anew)

    def from_string(environment: Environment, source: Any) -> Any:
        return (once if isinstance(source, str) else anew)(environment, source)

    return from_string


@contextmanager
def _swapped(owner: object, name: str, stand_in: object) -> Iterator[None]:
    original = getattr(owner, name)
    setattr(owner, name, stand_in)
    try:
        yield
    finally:
        setattr(owner, name, original)
