"""The hooks, profiles and stacks that a template offers, read straight from its YAML."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import yaml

from scaffold import TEMPLATE_ROOT

Entry = dict[str, Any]


def load_yaml(data: bytes | str) -> Any:
    return yaml.load(data, getattr(yaml, "CSafeLoader", yaml.SafeLoader))


@dataclass
class Catalogue:
    template: Path = TEMPLATE_ROOT

    @cached_property
    def hooks(self) -> dict[str, Entry]:
        return self._read("templates/*/*/hook.yml")

    @cached_property
    def profiles(self) -> dict[str, Entry]:
        """From the lightest to the strictest."""
        return dict(sorted(self._read("profiles/*.yml").items(), key=lambda item: item[1]["rank"]))

    @cached_property
    def stacks(self) -> dict[str, Entry]:
        return self._read("profiles/stacks/*.yml")

    def lowest_profile_with(self, hook: str) -> str | None:
        """None for an opt-in hook."""
        return next((name for name, entry in self.profiles.items() if hook in entry["hooks"]), None)

    def _read(self, pattern: str) -> dict[str, Entry]:
        entries = (load_yaml(path.read_bytes()) for path in sorted(self.template.glob(pattern)))
        return {entry["id"]: entry for entry in entries}
