"""The parts of the context that need only files. Each is "" when it has nothing to say."""

from __future__ import annotations

import os

from hookkit.agents.claude.loaded import LoadedSettings
from hookkit.core.call import Call
from hookkit.core.reply import MAX_CONTEXT_CHARS
from hookkit.system.text_files import read_text

MAX_COMMANDS = 12
JOBS_SHOWN = ("test", "lint", "types")
PACK_SUBJECTS = {
    "files": "deleting or overwriting important files",
    "disks": "wiping disks",
    "secrets": "reading secrets",  # pragma: allowlist secret
    "git": "destroying git history or uncommitted work",
    "database": "dropping database data",
    "infra": "destroying infrastructure",
    "git-hooks": "skipping git hooks",
    "credentials": "printing or committing tokens",
    "branches": "rewriting the default branch",
    "processes": "killing processes by a broad name",
    "originals": "losing the only copy of a file",
    "guardrails": "changing the hooks themselves",
    "security": "piping downloads to a shell, sending data out, sudo and publishing",
}


def team_notes(call: Call, name: str) -> str:
    """From the main checkout first: a worktree's copy may be older than the freeze."""
    for checkout in (call.root, call.project):
        path = os.path.realpath(os.path.join(checkout, name))
        if not (text := read_text(path, 2 * MAX_CONTEXT_CHARS).strip()):
            continue
        from hookkit.secrets.files import secret_kind

        if secret_kind(path) or not path.startswith(os.path.realpath(checkout) + os.sep):
            call.tell_user(f"context: {name} is left out: it is a secret or outside the project.")
            return ""
        return f"Team notes ({name}):\n{text}"
    return ""


def working_state(call: Call) -> list[str]:
    from hookkit.core.working_notes import TITLES, notes_store, part_of

    notes = notes_store(call).read()
    return [
        "\n- ".join([f"{title}, as saved before the compaction:", *part.values()])
        for name, title in TITLES.items()
        if (part := part_of(notes, name))
    ]


def project_commands(call: Call) -> tuple[str, list[str]]:
    """Also the folders of the packages that were found."""
    if not call.setup.stacks and not call.policy.tools:
        return "", []
    from hookkit.toolchain import installed_stacks
    from hookkit.toolchain.inventory import list_tools

    tools = list_tools(call.project, installed_stacks(), call.policy)
    folders_by_command: dict[str, dict[str, None]] = {}
    for tool in tools:
        if tool.job in JOBS_SHOWN:
            line = f"{tool.job}: `{tool.command}`{'' if tool.found else ' (not installed)'}"
            folders_by_command.setdefault(line, {})[tool.folder] = None
    lines = [line + _places(list(folders)) for line, folders in folders_by_command.items()]
    text = "\n- ".join(["This project's commands:", *lines[:MAX_COMMANDS]]) if lines else ""
    return text, [tool.package for tool in tools]


def _places(folders: list[str]) -> str:
    more = f" and {len(folders) - 3} more" if len(folders) > 3 else ""
    return "" if folders == ["."] else f" in {', '.join(folders[:3])}{more}"


def guarded(call: Call) -> str:
    if not call.setup.has_on("guard") or not call.setup.packs:
        return ""
    if LoadedSettings(call.root).lacks_the_guard:
        return ""
    subjects = "; ".join([PACK_SUBJECTS.get(pack, pack) for pack in call.setup.packs])
    return (
        f"Hooks guard this repo against: {subjects}. "
        "If one refuses a call, follow its advice or ask the user; do not work around it."
    )
