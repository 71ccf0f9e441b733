"""A pristine render: what copier makes of a template and answers, in an empty folder."""

import functools
import json
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from scaffold.errors import UserError
from scaffold.repo import SETTINGS
from scaffold.sync.template import Files, Template, read_tree

Answers = dict[str, Any]


@dataclass(frozen=True)
class Render:
    files: Files  # without settings.json and the answers file, which are merged as data
    settings: dict[str, Any]
    answers_text: bytes


def render(template: Template, answers: Answers, answers_file: str) -> Render:
    import copier

    with tempfile.TemporaryDirectory(prefix="claude-hooks-") as scratch:
        source, output = Path(scratch, "template"), Path(scratch, "output")
        template.unpack(source)
        try:
            with _shortcuts():
                copier.run_copy(
                    str(source),
                    output,
                    {key: value for key, value in answers.items() if not key.startswith("_")},
                    answers_file=answers_file,
                    settings=copier.Settings(),
                    defaults=True,
                    quiet=True,
                )
        except OSError:
            raise
        except Exception as error:  # a template can fail in any way that Jinja and YAML can
            raise UserError(
                f"The template at {template.source} did not render: {error.__cause__ or error}\n"
                f"Correct the template, or the answers in {answers_file}. Nothing was changed."
            ) from None
        files = read_tree(output)
    settings, answers_text = json.loads(files.pop(SETTINGS)), files.pop(answers_file)
    return Render(files, settings, answers_text)


@contextmanager
def _shortcuts() -> Iterator[None]:
    """Spares copier two costs that are most of a render, and change nothing in a scratch folder.

    It compiles each part of each path anew, and it runs `git config` for each file it writes.
    """
    from jinja2 import Environment
    from plumbum import local

    compile_anew = Environment.from_string
    compile_once = functools.cache(compile_anew)

    def from_string(environment: Environment, source: Any, *args: Any, **kwargs: Any) -> Any:
        reusable = isinstance(source, str) and not args and not kwargs
        return (compile_once if reusable else compile_anew)(environment, source, *args, **kwargs)

    Environment.from_string = from_string  # type: ignore[method-assign, assignment]
    try:
        with local.env(PATH=""):
            yield
    finally:
        Environment.from_string = compile_anew  # type: ignore[method-assign]
