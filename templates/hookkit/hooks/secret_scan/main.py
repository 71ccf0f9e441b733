"""Refuses a write or a prompt that brings in a secret, without repeating the secret."""

from __future__ import annotations

import os

from hookkit.core.call import Event
from hookkit.core.reply import Reply, deny
from hookkit.hooks.secret_scan.policy import DEFAULTS
from hookkit.secrets.leaks import Leak, find_leaks

WRITTEN_FIELDS = ("content", "new_string", "new_source")
MOST_LISTED = 10
LONGEST_FILE_READ = 16 * 1024 * 1024
# The client sends these itself when a background task ends. Dropping one would lose the result.
MACHINE_PROMPT = "<task-notification>"


def handle(event: Event) -> Reply | None:
    return _judge_prompt(event) if event.name == "UserPromptSubmit" else _judge_write(event)


def _judge_prompt(event: Event) -> Reply | None:
    prompt = event.text("prompt")
    leaks = [] if prompt.startswith(MACHINE_PROMPT) else find_leaks(prompt)
    if not leaks or not event.settings(DEFAULTS)["prompts"]:
        return None
    reason = (
        f"secret-scan: this prompt was not sent, because it holds a secret: {_listed(leaks)}. "
        "Put the value in an environment variable, and give Claude the variable's name."
    )
    return deny(reason, "secret-scan.prompt")


def _judge_write(event: Event) -> Reply | None:
    leaks = [leak for file, text in _writes(event) for leak in _new_leaks(event, file, text)]
    if not leaks:
        return None
    reason = (
        f"secret-scan: nothing was written, because the text holds a secret: {_listed(leaks)}. "
        "Read the value from an environment variable or a secret store, or write a placeholder "
        "such as YOUR_TOKEN. Do not write it some other way. If it is a harmless test value, the "
        "user can add the file to `exclude` under [secret-scan] in .claude/hooks.toml."
    )
    return deny(reason, "secret-scan.write")


def _writes(event: Event) -> list[tuple[str, str]]:
    if not event.command:
        texts = [event.input.get(field) for field in WRITTEN_FIELDS]
        return [(event.file, text) for text in texts if isinstance(text, str)]
    if not find_leaks(event.command):
        return []
    from hookkit.hooks.secret_scan.shell_writes import texts_written_by

    return list(dict.fromkeys(texts_written_by(event)))


def _new_leaks(event: Event, file: str, text: str) -> list[Leak]:
    leaks = find_leaks(text)
    if not leaks or _is_excluded(event, file):
        return []
    old_text = f"{event.input.get('old_string', '')}\n{_present_text(file)}"
    old = {leak.secret for leak in find_leaks(old_text)}
    return [leak for leak in leaks if leak.secret not in old]


def _is_excluded(event: Event, file: str) -> bool:
    from hookkit.toolchain.patterns import covers

    path = os.path.relpath(os.path.realpath(file), event.project_of(file))
    return covers(event.settings(DEFAULTS)["exclude"], path.split(os.sep))


def _present_text(path: str) -> str:
    from hookkit.toolchain.tree import read_file

    return (read_file(path, LONGEST_FILE_READ) or b"").decode(errors="replace")


def _listed(leaks: list[Leak]) -> str:
    more = [f"and {len(leaks) - MOST_LISTED} more"] if len(leaks) > MOST_LISTED else []
    return ", ".join([f"{leak.kind} on line {leak.line}" for leak in leaks[:MOST_LISTED]] + more)
