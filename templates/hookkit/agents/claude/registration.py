"""Which hooks a settings file starts through launch.sh."""

from __future__ import annotations

import os

from hookkit.system.state import read_json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from hookkit.system.fastjson import Json

SETTINGS_FILES = (".claude/settings.json", ".claude/settings.local.json")


class Registration:
    """One handler. `hook` is "" when it does not go through launch.sh."""

    def __init__(self, event: str, matcher: str | None, handler: Json) -> None:
        self.event = event
        self.matcher = matcher
        self.handler = handler
        self.command = str(handler.get("command", ""))
        start = self.command.partition(";")[0]
        is_launched = start.startswith("set -- ") and "/launch.sh" in start
        self.hook = start.split()[2] if is_launched else ""
        self.is_own = is_launched and start.endswith(" own")


def registrations(settings: Json) -> Iterator[Registration]:
    """Every handler in the settings. Whatever has the wrong shape is passed over."""
    events = settings.get("hooks")
    for event, groups in events.items() if isinstance(events, dict) else ():
        for group in _objects(groups):
            for handler in _objects(group.get("hooks")):
                yield Registration(event, group.get("matcher"), handler)


def registered_in(root: str) -> Iterator[Registration]:
    for name in SETTINGS_FILES:
        yield from registrations(read_json(os.path.join(root, name)))


def _objects(value: Any) -> list[Json]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []
