"""What the runner hands to the worker."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from scaffold.client.script import Step


@dataclass(frozen=True)
class Job:
    argv: Sequence[str]
    project: Path
    env: Mapping[str, str]
    prompt: str
    scripts: Mapping[str, Sequence[Step]]
    timeout: float
    isolated: bool
    scratch: Path
    debug_log: Path
    beforehand: str
    afterwards: str
