"""The questions of `init`. Ctrl-C raises KeyboardInterrupt."""

import shutil
import textwrap
from dataclasses import replace
from typing import Any

import questionary
from questionary import Choice

from scaffold.questions.choices import NONE, Choices
from scaffold.questions.detection import Detected
from scaffold.template.catalogue import USUAL_PROFILE, Catalogue, Entry
from scaffold.terminal import printable

_POINTER_WIDTH = len(" » ○ ")
# Or each answer stays on the screen with its whole description. The summary shows them all.
_ERASED: dict[str, Any] = {"erase_when_done": True}


def ask(given: Choices, catalogue: Catalogue, detected: Detected) -> Choices:
    """Asks only what the flags left open."""
    if not given.profile:
        profiles = _described(catalogue.profiles)
        question = questionary.select("Which profile?", profiles, USUAL_PROFILE, **_ERASED)
        given = replace(given, profile=question.unsafe_ask())
    if not given.stacks:
        stacks = [
            Choice(entry["name"], name, checked=name in detected.stacks)
            for name, entry in catalogue.stacks.items()
        ]
        ticked = _tick("Which stacks? The detected ones are ticked.", stacks)
        given = replace(given, stacks=ticked or [NONE])
    if not given.with_hooks:
        opt_in = {
            name: entry
            for name, entry in catalogue.hooks.items()
            if not catalogue.lowest_profile_with(name) and name not in (given.without_hooks or ())
        }
        given = replace(given, with_hooks=_tick("Any opt-in hooks?", _described(opt_in)))
    if given.detect_packages is None and not given.packages:
        packages = [Choice(printable(name), name, checked=True) for name in detected.packages]
        ticked = _tick("Guard sessions that start in these packages too?", packages)
        given = replace(given, packages=ticked, detect_packages=False)
    if not given.agents:
        agents = [
            Choice(entry["name"], name, checked=name in detected.agents)
            for name, entry in catalogue.agents.items()
            if name not in (given.without_agents or ())
        ]
        given = replace(given, agents=_tick("Guard these agents too?", agents))
    if given.workflow is None:
        text = "Add a GitHub workflow that tests the hooks and opens update pull requests?"
        question = questionary.confirm(text, default=False, **_ERASED)
        given = replace(given, workflow=question.unsafe_ask())
    return given


def _described(entries: dict[str, Entry]) -> list[Choice]:
    """Wrapped here, because questionary cuts a long line off."""
    width = max(map(len, entries), default=0) + 2
    room = max(shutil.get_terminal_size().columns - width - _POINTER_WIDTH - 1, 20)
    line_break = "\n" + " " * (_POINTER_WIDTH + width)
    return [
        Choice(name.ljust(width) + line_break.join(textwrap.wrap(entry["summary"], room)), name)
        for name, entry in entries.items()
    ]


def _tick(question: str, options: list[Choice]) -> list[str]:
    return list(questionary.checkbox(question, options, **_ERASED).unsafe_ask()) if options else []
