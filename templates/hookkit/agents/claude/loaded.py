"""Which of our handlers Claude Code would have, if it read its settings now."""

from __future__ import annotations

import os

from hookkit.agents.claude.registration import SETTINGS_FILES, registrations, user_settings_file
from hookkit.agents.claude.settings_schema import rejected_fields
from hookkit.system import fastjson
from hookkit.system.fastjson import Json
from hookkit.system.text_files import has_conflict_marker

GUARD = "guard PreToolUse"


class LoadedSettings:
    def __init__(self, root: str) -> None:
        start = os.environ.get("CLAUDE_PROJECT_DIR") or root  # a package has its own settings
        shared, problem = _load(os.path.join(start, SETTINGS_FILES[0]))
        local, _ = _load(os.path.join(start, SETTINGS_FILES[1]))
        files = (local, shared, _load(user_settings_file())[0])  # the first to set a value wins
        self.fault = problem and f"{SETTINGS_FILES[0]} {problem}"
        switches = (file["disableAllHooks"] for file in files if "disableAllHooks" in file)
        self.disables_hooks: bool = next(switches, False)
        self.handlers = {
            f"{hook} {entry.event}"
            for file in files
            for entry in registrations(file)
            if entry.is_managed and not entry.scope
            for hook in entry.hooks
        }

    @property
    def lacks_the_guard(self) -> bool:
        """With no handler at all, the hook that asks was started by settings that we cannot see."""
        return bool(self.handlers) and GUARD not in self.handlers


def _load(path: str) -> tuple[Json, str]:
    """The settings, or else why the client drops the file."""
    try:
        with open(path, "rb") as file:
            data = file.read()
        settings = fastjson.loads(data)
    except OSError as error:
        return {}, "is missing" if isinstance(error, FileNotFoundError) else "cannot be read"
    except ValueError:
        return {}, "has a merge conflict" if has_conflict_marker(data) else "is not valid JSON"
    if not isinstance(settings, dict):
        return {}, "is not a JSON object"
    field = next(rejected_fields(settings), "")
    return ({}, f'has an invalid value in "{field}"') if field else (settings, "")
