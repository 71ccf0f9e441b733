"""Which hooks a settings file starts through launch.sh. The hooks and the command share this."""

from __future__ import annotations

import os
import sys

from hookkit.system.fastjson import Json, as_object, objects_in
from hookkit.system.hints import Any, Iterator
from hookkit.system.state import read_json

SETTINGS_FILES = (".claude/settings.json", ".claude/settings.local.json")
LAUNCHER = ".claude/hooks/managed/launch.sh"
USER, ADMIN = "user", "admin"  # the installs for every folder


class Registration:
    """One handler. It is ours when its command holds `set -- IDS MODE "ROOT/LAUNCHER"`.

    A custom hook has the word `own` after that. templates/partials/merge.jinja reads the same.
    """

    def __init__(self, event: str, matcher: str | None, handler: Json) -> None:
        self.event = event
        self.matcher = matcher
        self.handler = handler
        command = handler.get("command")
        self.command = command if isinstance(command, str) else ""
        self.hooks: list[str] = []  # empty for a handler that is not ours
        self.mode = ""
        self.root = ""  # as written, such as $CLAUDE_PROJECT_DIR/../..
        self.is_custom = False
        self.scope = ""  # USER or ADMIN, as the word in the place of `own`
        for arguments in self.command.split("set -- ")[1:]:
            start, launcher, rest = arguments.partition(f'/{LAUNCHER}"')
            words, quote, root = start.partition(' "')
            if launcher and quote and len(words.split()) == 2:
                ids, self.mode = words.split()
                self.hooks, self.root = ids.split(","), root
                self.is_custom = rest.startswith(" own")
                self.scope = next((w for w in (USER, ADMIN) if rest.startswith(f" {w};")), "")
                break

    @property
    def is_managed(self) -> bool:
        return bool(self.hooks) and not self.is_custom


def registrations(settings: Json) -> Iterator[Registration]:
    """Every handler in the settings. Whatever has the wrong shape is passed over."""
    for event, groups in as_object(settings.get("hooks")).items():
        for group in objects_in(groups):
            for handler in objects_in(group.get("hooks")):
                yield Registration(event, group.get("matcher"), handler)


def registered_in(root: str) -> Iterator[Registration]:
    for name in SETTINGS_FILES:
        yield from registrations(read_json(os.path.join(root, name)))


def permission_rules(settings: Json, action: str) -> list[Any]:
    """The list under permissions.allow, .ask or .deny."""
    rules = as_object(settings.get("permissions")).get(action)
    return rules if isinstance(rules, list) else []


def managed_settings_file() -> str:
    folders = {
        "darwin": "/Library/Application Support/ClaudeCode",
        "win32": "C:/Program Files/ClaudeCode",
    }
    return f"{folders.get(sys.platform, '/etc/claude-code')}/managed-settings.json"


def user_settings_file() -> str:
    folder = os.environ.get("CLAUDE_CONFIG_DIR") or os.path.expanduser("~/.claude")
    return os.path.join(folder, "settings.json")
