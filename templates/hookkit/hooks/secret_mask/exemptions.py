"""What looks like a secret and is shown all the same. Asked only once something is found."""

from __future__ import annotations

import os

from hookkit.hooks.secret_mask.known import Found, Known
from hookkit.hooks.secret_mask.locations import paths_named_by
from hookkit.secrets.files import is_template
from hookkit.secrets.values import looks_random
from hookkit.system import paths
from hookkit.system.file_walk import entries_in
from hookkit.system.hints import Sequence
from hookkit.system.text_files import read_text


def without_exempt(found: Sequence[Found], text: str, known: Known) -> list[Found]:
    shown = "\n".join([*known.harmless, *map(read_text, _allowed_files(found, text, known))])
    values = {text[secret.start : secret.end] for secret in found}
    exempt = {value for value in values if value in shown}
    names = {secret.name for secret in found}
    templates = _Templates()
    public = [
        secret
        for secret in known.secrets.values()
        if secret.name in names
        and templates.hold(secret.value, secret.source or f"{known.call.project}/.env")
    ]
    exempt.update(secret.value for secret in public)
    return [secret for secret in found if text[secret.start : secret.end] not in exempt]


def _allowed_files(found: Sequence[Found], text: str, known: Known) -> list[str]:
    """Those that the call names, or that a search names at the start of a line."""
    call, allowed = known.call, known.allowed
    if not allowed:
        return []
    leads = {
        text[max(0, f.start - 500) : f.start].rpartition("\n")[2].partition(":")[0] for f in found
    }
    named = {*paths_named_by(call), *(paths.absolute(lead, call.cwd) for lead in leads)}
    return [path for path in named if os.path.isfile(path) and known.is_listed(allowed, path)]


class _Templates:
    """Files such as .env.example, beside a secret file."""

    def __init__(self) -> None:
        self._texts: dict[str, dict[str, str]] = {}

    def hold(self, value: str, secret_file: str) -> bool:
        folder = paths.parent_of(secret_file)
        if folder not in self._texts:
            names = [entry.name for entry in entries_in(folder) if is_template(entry.name)]
            self._texts[folder] = {name: read_text(f"{folder}/{name}") for name in names}
        return any(
            value in text and self._is_public(value, folder, name)
            for name, text in self._texts[folder].items()
        )

    @staticmethod
    def _is_public(value: str, folder: str, name: str) -> bool:
        """Copying .env over its template must not make its values public."""
        from hookkit.git.runner import git

        committed = git(folder, "show", f"HEAD:./{name}")
        return not looks_random(value) if committed is None else value in committed
