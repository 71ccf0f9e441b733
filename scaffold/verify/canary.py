"""A hook's canary.yml: harmless events to play, and what must come of them."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from hookkit.policy.schema import suggestion
from scaffold.client.script import Call, Json, Step
from scaffold.errors import UserError
from scaffold.template.catalogue import parse_yaml

FILE_NAME = "canary.yml"


@dataclass(frozen=True)
class Canary:
    """docs/verifying.md explains each key."""

    does: str = "an event"
    cannot: str = ""
    files: dict[str, str] = field(default_factory=dict)
    policy: Json = field(default_factory=dict)
    team_policy: bool = False
    git: bool = False
    before: str = ""
    prompt: str = "Begin."
    allow: list[str] = field(default_factory=list)
    ask: list[str] = field(default_factory=list)
    steps: list[Any] = field(default_factory=list)
    blocks: str = ""
    tells: str = ""
    writes: dict[str, str] = field(default_factory=dict)

    def script(self, project: Path) -> list[Step]:
        return [_step(step, project) for step in self.steps]


def read_canaries(folder: Path) -> list[Canary]:
    path = folder / FILE_NAME
    if not path.is_file():
        return [Canary(cannot=f"it has no {FILE_NAME}")]
    entries = parse_yaml(path.read_bytes(), path)
    if not entries or not isinstance(entries, list):
        raise UserError(f"{path} must hold a list of canaries. Correct it, or delete it.")
    for entry in entries:
        if problem := _problem_with(entry):
            raise UserError(f"{path}: {problem}")
    return [Canary(**entry) for entry in entries]


def _problem_with(entry: Any) -> str | None:
    if not isinstance(entry, dict):
        return "each canary must be a mapping, with keys such as `does` and `steps`."
    types = {key: type(default) for key, default in vars(Canary()).items()}
    for key, value in entry.items():
        if key not in types:
            return f"unknown key `{key}`. {suggestion(str(key), types)}"
        if not isinstance(value, types[key]):
            return f"`{key}` must be a {types[key].__name__}."
    for name, text in (*entry.get("files", {}).items(), *entry.get("writes", {}).items()):
        if not isinstance(name, str) or not isinstance(text, str):
            return "`files` and `writes` must map paths to strings."
        if Path(name).is_absolute() or ".." in Path(name).parts:
            return f"`{name}` must be a path inside the project."
    if not all(isinstance(tool, str) for tool in entry.get("allow", []) + entry.get("ask", [])):
        return "`allow` and `ask` must list tools, such as [Bash]."
    if not all(map(_is_step, entry.get("steps", []))):
        return "each step must be a message, or one call such as `Bash: {command: ls}`."
    return None


def _is_step(step: Any) -> bool:
    is_call = isinstance(step, dict) and [type(value) for value in step.values()] == [dict]
    return is_call or isinstance(step, str)


def _step(step: Any, project: Path) -> Step:
    if isinstance(step, str):
        return step
    [(tool, tool_input)] = step.items()
    filled = {
        key: value.replace("{project}", str(project))
        for key, value in tool_input.items()
        if key.endswith("path") and isinstance(value, str)
    }
    return Call(tool, tool_input | filled)
