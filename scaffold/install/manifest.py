"""The record of a pristine render, which spares `status` and `update` from rendering it again."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from hookkit.core.call import MANAGED
from scaffold.errors import UserError
from scaffold.install.answers import is_inside
from scaffold.template.render import Answers, Render
from scaffold.template.revision import Template, file_hash

MANIFEST = f"{MANAGED}/manifest.json"
FORMAT_VERSION = 1
# Written once, and the team's from then on.
PRETTIER_CONFIG = ".claude/.prettierrc"
STARTER_FILES = (".claude/hooks.toml", PRETTIER_CONFIG)
_NOT_RENDERED = ("_src_path", "_deny_rules", "_found_empty", "settings_indent")


@dataclass(frozen=True)
class Manifest:
    commit: str | None = None
    digest: str = ""  # of the template
    stamp: str = ""  # of the revision and the answers
    files: dict[str, str] = field(default_factory=dict)
    starters: dict[str, str] = field(default_factory=dict)
    settings: dict[str, Any] = field(default_factory=dict)
    # What is ours in each package's settings.json. The answers file says so for the root's.
    packages: dict[str, dict[str, list[str]]] = field(default_factory=dict)

    @classmethod
    def of(cls, template: Template, render: Render, answers: Answers) -> "Manifest":
        hashes = {name: file_hash(data) for name, data in sorted(render.files.items())}
        starters = {name: hashes.pop(name) for name in STARTER_FILES if name in hashes}
        stamp = _stamp(answers)
        return cls(template.commit, template.digest, stamp, hashes, starters, render.settings)

    def fits(self, answers: Answers) -> bool:
        """False after a stock `copier update`, or an edit of the answers file."""
        return self.stamp == _stamp(answers)

    def encode(self) -> bytes:
        return (json.dumps({"version": FORMAT_VERSION, **asdict(self)}, indent=2) + "\n").encode()


def read_manifest(root: Path) -> Manifest:
    """A missing or damaged one reads as empty, and fits no answers."""
    try:
        fields = json.loads((root / MANIFEST).read_bytes())
        if fields.pop("version") > FORMAT_VERSION:
            raise UserError(f"A newer claude-hooks wrote {root / MANIFEST}. Upgrade this one.")
        manifest = Manifest(**fields)
        return manifest if _is_sound(manifest) else Manifest()
    except (FileNotFoundError, ValueError, TypeError, KeyError, AttributeError):
        return Manifest()


def _is_sound(manifest: Manifest) -> bool:
    names = manifest.files | manifest.starters | manifest.packages
    records = manifest.packages.values()
    lists = [record[key] for record in records for key in ("deny_rules", "found_empty")]
    return (
        isinstance(manifest.settings, dict)
        and all(map(is_inside, names))
        and all(isinstance(items, list) for items in lists)
    )


def _stamp(answers: Answers) -> str:
    rendered = {key: value for key, value in answers.items() if key not in _NOT_RENDERED}
    return file_hash(json.dumps(rendered, sort_keys=True, default=str).encode())
