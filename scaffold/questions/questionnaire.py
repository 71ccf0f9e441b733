"""The questions of `init`. Ctrl-C raises KeyboardInterrupt."""

import shutil
import textwrap
from dataclasses import replace
from typing import Any

import questionary
from questionary import Choice

from scaffold.questions.choices import NO_STACK, Choices
from scaffold.questions.detection import Detected
from scaffold.template.catalogue import Catalogue
from scaffold.terminal import printable

_POINTER_WIDTH = len(" » ○ ")
# Or each answer stays on the screen with its whole description. The summary shows them all.
_ERASED: dict[str, Any] = {"erase_when_done": True}


def ask(given: Choices, catalogue: Catalogue, detected: Detected, usual_profile: str) -> Choices:
    """Asks only what the flags left open."""
    chosen = given
    if not given.profile:
        profiles = _described(
            {name: entry["summary"] for name, entry in catalogue.profiles.items()}
        )
        question = questionary.select("Which profile?", profiles, usual_profile, **_ERASED)
        chosen = replace(chosen, profile=question.unsafe_ask())
    if not given.stacks:
        stacks = [
            Choice(entry["name"], name, checked=name in detected.stacks)
            for name, entry in catalogue.stacks.items()
        ]
        ticked = _tick("Which stacks? The detected ones are ticked.", stacks)
        chosen = replace(chosen, stacks=ticked or [NO_STACK])
    if not given.with_hooks:
        opt_in = {
            name: entry["summary"]
            for name, entry in catalogue.hooks.items()
            if not catalogue.lowest_profile_with(name) and name not in (given.without_hooks or ())
        }
        chosen = replace(chosen, with_hooks=_tick("Any opt-in hooks?", _described(opt_in)))
    if given.detect_packages is None and not given.packages:
        packages = [Choice(printable(name), name, checked=True) for name in detected.packages]
        ticked = _tick("Guard sessions that start in these packages too?", packages)
        chosen = replace(chosen, packages=ticked, detect_packages=False)
    if given.workflow is None:
        text = "Add a GitHub workflow that tests the hooks and opens update pull requests?"
        question = questionary.confirm(text, default=False, **_ERASED)
        chosen = replace(chosen, workflow=question.unsafe_ask())
    return chosen


def _described(summaries: dict[str, str]) -> list[Choice]:
    """Wrapped here, because questionary cuts a long line off."""
    width = max(map(len, summaries), default=0) + 2
    room = max(shutil.get_terminal_size().columns - width - _POINTER_WIDTH - 1, 20)
    line_break = "\n" + " " * (_POINTER_WIDTH + width)
    return [
        Choice(name.ljust(width) + line_break.join(textwrap.wrap(summary, room)), name)
        for name, summary in summaries.items()
    ]


def _tick(question: str, options: list[Choice]) -> list[str]:
    return list(questionary.checkbox(question, options, **_ERASED).unsafe_ask()) if options else []
