"""Writing a new hook's folder, and its handler in settings.json."""

import copy
import json
import shutil
from pathlib import Path

import yaml
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from hookkit.agents.claude.registration import registered_in
from scaffold.custom.request import Request
from scaffold.custom.samples import canary_for, matching_subject
from scaffold.errors import UserError
from scaffold.install.journal import exclusive
from scaffold.repo import SETTINGS
from scaffold.settings.file import Json, read_settings
from scaffold.template.partials import macros

# The events on which the example refuses something, with the field that it looks at.
JUDGED_FIELDS = {
    "PreToolUse": "tool_input",
    "PermissionRequest": "tool_input",
    "PreSkillShellCommand": "tool_input",
    "UserPromptSubmit": "prompt",
    "Stop": "last_assistant_message",
    "SubagentStop": "last_assistant_message",
}


def create_hook(root: Path, request: Request) -> list[Path]:
    """Returns the new files. On failure, nothing is left behind."""
    folder = root / ".claude/hooks" / request.name
    files = {folder / name: text for name, text in _render(request).items()}
    with exclusive(root):
        _refuse_clash(root, folder)
        settings = read_settings(root / SETTINGS)
        merged = _with_handler(settings.data, request)
        folder.mkdir()
        try:
            for path, text in files.items():
                path.write_bytes(text.encode())
            settings.write(merged)
        except BaseException:
            shutil.rmtree(folder)
            raise
    return list(files)


def handler_for(request: Request) -> Json:
    return {
        "type": "command",
        "command": str(macros("command").hook_command(request.name, request.on_failure, own=True)),
        "timeout": request.timeout,
        "onFailure": request.on_failure,
    }


def _refuse_clash(root: Path, folder: Path) -> None:
    if not (folder.parent / "managed/hookkit.txt").exists():
        raise UserError("This repo's hook runtime is old or incomplete. Run: claude-hooks update")
    if folder.exists():
        raise UserError(f"{folder} exists already. Choose another name.")
    if any(folder.name in entry.hooks for entry in registered_in(str(root)) if entry.is_custom):
        raise UserError(
            f"The settings already start a hook named {folder.name}. "
            "Take that handler out, or choose another name."
        )


def _with_handler(settings: Json, request: Request) -> Json:
    merged = copy.deepcopy(settings)
    events = merged.setdefault("hooks", {})
    groups = events.setdefault(request.event.name, []) if isinstance(events, dict) else None
    if not isinstance(groups, list):
        raise UserError(f"In {SETTINGS}, `hooks` must be an object of arrays. Correct it first.")
    matcher = {"matcher": request.matcher} if request.matcher else {}
    groups.append({**matcher, "hooks": [handler_for(request)]})
    return merged


def _render(request: Request) -> dict[str, str]:
    jinja = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        undefined=StrictUndefined,
        keep_trailing_newline=True,
        trim_blocks=True,
    )
    jinja.filters["literal"] = json.dumps
    values = {
        "name": request.name,
        "event": request.event,
        "subject": matching_subject(request) if request.event.subject else None,
        "judged": JUDGED_FIELDS.get(request.event.name),
        "canary": yaml.safe_dump([canary_for(request)], sort_keys=False),
    }
    templates = {
        "hook.py": "hook.py.jinja",
        f"test_{request.name.replace('-', '_')}.py": "test.py.jinja",
        "canary.yml": "canary.yml.jinja",
    }
    files = {name: jinja.get_template(source).render(values) for name, source in templates.items()}
    return files | {".gitignore": "__pycache__/\n"}
