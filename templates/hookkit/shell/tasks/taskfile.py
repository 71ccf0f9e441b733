"""The tasks of a Taskfile, with their dependencies, variables and included files."""

from __future__ import annotations

import re

from hookkit.shell.options import Options
from hookkit.shell.origin import Origin
from hookkit.shell.syntax import check_nesting
from hookkit.shell.tasks.running import Runner, quoted
from hookkit.shell.tasks.yaml import Text, read_yaml
from hookkit.shell.words import SOMETHING
from hookkit.system import paths
from hookkit.system.fastjson import Json, as_object
from hookkit.system.hints import Any
from hookkit.system.wildcards import fits

_NAMES = [
    f"{t}askfile{dist}.{end}" for dist in ("", ".dist") for end in ("yml", "yaml") for t in "Tt"
]
_ONLY_SHOWS = ("-l", "--list", "-a", "--list-all", "-n", "--dry", "--summary", "--status", "--help")
_TEMPLATE = r"\{\{-?\s*(.*?)\s*-?\}\}"
_LONGEST_VALUE = 100_000
Values = dict[str, str]


def follow(runner: Runner) -> None:
    options = Options(runner.command.args, "-d --dir -t --taskfile -o --output -C --concurrency")
    named = options.values("-t", "--taskfile")
    path = runner.find(runner.folder(options.value("-d", "--dir")), named or _NAMES)
    if not path or options.has(*_ONLY_SHOWS):
        return
    words = options.operands[: options.dashes_at]
    given = {word.partition("=")[0]: word.partition("=")[2] for word in words if "=" in word}
    given["CLI_ARGS"] = quoted(options.operands[len(words) :])
    given |= {"ROOT_DIR": paths.parent_of(path), "USER_WORKING_DIR": runner.folder(None)}
    top = _Taskfile(runner, path, paths.parent_of(path), given)
    for name in [str(word) for word in words if "=" not in word] or ["default"]:
        top.run(name, {}, 0)


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value] if value else []


def _filled(text: str, values: Values) -> str:
    def value_of(found: re.Match[str]) -> str:
        name = re.search(r"\.(\w+)", found[1])
        default = re.search(r'default\s+"([^"]*)"', found[1])
        if name and default:
            return values.get(name[1]) or default[1]
        if name and name[0] == found[1]:
            return values.get(name[1], "${" + name[1] + "}")
        return "" if re.match(r"(?:if|else|end|range|with)\b", found[1]) else SOMETHING

    filled = re.sub(_TEMPLATE, value_of, text)
    return filled if len(filled) < len(text) + _LONGEST_VALUE else SOMETHING


def _with(values: Values, table: Any) -> Values:
    values = dict(values)
    for name, value in as_object(table).items():
        command = as_object(value).get("sh")
        text = value if isinstance(value, str) else f"$({command})" if command else SOMETHING
        values[name] = _filled(text, values)
    return values


class _Taskfile:
    def __init__(
        self, runner: Runner, path: str, folder: str, given: Values, top: _Taskfile | None = None
    ) -> None:
        self.runner = runner
        self.path = path
        self.folder = folder
        self.given = given
        self.top = top or self
        self.data = as_object(read_yaml(runner.read(path)))
        self.values = (
            _with({**given, "TASKFILE_DIR": paths.parent_of(path)}, self.data.get("vars")) | given
        )

    def run(self, name: str, passed: Values, depth: int) -> None:
        check_nesting(depth)
        if name[:1] == ":":
            return self.top.run(name[1:], passed, depth + 1)
        tasks = as_object(self.data.get("tasks"))
        aliased = [
            key for key, task in tasks.items() if name in _listed(as_object(task).get("aliases"))
        ]
        key = next(
            iter([name] if name in tasks else aliased or [k for k in tasks if fits(name, k)]), None
        )
        if key is None:
            return self._run_included(name, passed, depth)
        if self.runner.is_new(self.path, name, *passed.items(), *self.given.items()):
            task = tasks[key]
            self._run_steps(name, task if isinstance(task, dict) else {"cmds": task}, passed, depth)
        return None

    def _run_steps(self, name: str, task: Json, passed: Values, depth: int) -> None:
        values = _with({**self.values, **passed, "TASK": name}, task.get("vars"))
        folder = paths.normal(
            paths.absolute(_filled(str(task.get("dir", ".")), values), self.folder)
        )
        needs = [
            need if isinstance(need, dict) else {"task": need} for need in _listed(task.get("deps"))
        ]
        for step in [*needs, *_listed(task.get("cmds")), *_listed(task.get("cmd"))]:
            step = as_object(step).get("defer", step)
            fields = step if isinstance(step, dict) else {"cmd": step}
            if isinstance(other := fields.get("task"), str):
                changes = _with(values, fields.get("vars"))
                handed = {key: changes[key] for key in as_object(fields.get("vars"))}
                self.run(_filled(other, values), handed, depth + 1)
            elif isinstance(code := fields.get("cmd"), Text):
                names = [*as_object(self.data.get("env")), *as_object(task.get("env"))]
                settings = _with(_with(values, self.data.get("env")), task.get("env"))
                self.runner.environment = {n: settings[n] for n in names} | self.runner.command.env
                script = Origin(
                    self.path, _filled(code, {"ITEM": SOMETHING, **values}), code.line, name
                )
                self.runner.run(script, folder, doubtful=bool(re.search(r"\{-?\s*if ", code)))

    def _run_included(self, name: str, passed: Values, depth: int) -> None:
        prefix, _, rest = name.partition(":")
        for key, entry in as_object(self.data.get("includes")).items():
            fields = entry if isinstance(entry, dict) else {"taskfile": entry}
            is_flat = fields.get("flatten") == "true"
            if is_flat or prefix in (key, *_listed(fields.get("aliases"))):
                here, place = (
                    paths.parent_of(self.path),
                    _filled(str(fields.get("taskfile")), self.values),
                )
                path = self.runner.find(
                    here, [place, *(f"{place}/{n}" for n in _NAMES)], upwards=False
                )
                folder = (
                    paths.absolute(str(fields["dir"]), here) if "dir" in fields else self.folder
                )
                if path and self.runner.is_new(
                    path, "included", name, *passed.items(), *self.given.items()
                ):
                    inner = _Taskfile(
                        self.runner, path, folder, _with(self.given, fields.get("vars")), self.top
                    )
                    inner.values = self.values | inner.values
                    inner.run(name if is_flat else rest or "default", passed, depth + 1)
