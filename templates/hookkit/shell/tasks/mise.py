"""The tasks of mise: those in its TOML files, and those that are files of their own."""

from __future__ import annotations

import os
import re

from hookkit.shell.options import Options
from hookkit.shell.origin import Origin
from hookkit.shell.tasks.running import Runner, quoted
from hookkit.shell.tasks.yaml import Text, text_at
from hookkit.shell.words import SOMETHING, Word
from hookkit.system import paths
from hookkit.system.wildcards import fits

_CONFIGS = ("mise.toml", ".mise.toml", "mise/config.toml", ".mise/config.toml", ".config/mise.toml")
_CONFIGS_IN_ORDER = (*_CONFIGS, ".config/mise/config.toml", "mise.local.toml", ".mise.local.toml")
_FOLDERS = ("mise-tasks", ".mise-tasks", "mise/tasks", ".mise/tasks", ".config/mise/tasks")
_OWN = (
    "exec x install i use u ls trust env set settings tasks up upgrade which where doctor".split()
)
_STRING = r"""'''.*?'''|\"\"\"(?:[^\\]|\\.)*?\"\"\"|'[^'\n]*'|"(?:[^"\\\n]|\\.)*\""""
_TOKEN = _STRING + r"|#[^\n]*|[\w-]+|[\[\]{}=,\n]"
Settings = dict[tuple[str, ...], list[Text]]  # the strings of each key


def follow(runner: Runner) -> None:
    valued = "-C --cd -E --env -j --jobs -o --output"
    leading = Options(runner.command.args, valued, options_first=True)
    words = leading.operands[1:] if leading.operands[:2] == ["tasks", "run"] else leading.operands
    if not words or words[0] in _OWN:
        return
    options = Options(words[1:] if words[0] in ("run", "r") else words, valued, options_first=True)
    if options.has("-n", "--dry-run", "-h", "--help"):
        return
    top = runner.folder(options.value("-C", "--cd") or leading.value("-C", "--cd"))
    while not any(os.path.exists(f"{top}/{name}") for name in (*_CONFIGS_IN_ORDER, *_FOLDERS)):
        if top == "/":
            return
        top = paths.parent_of(top)
    tasks = _Tasks(runner, top)
    waiting: list[list[Word]] = [[]]
    for word in options.operands or [Word("default")]:
        if word == ":::":
            waiting.append([])
        elif word != "--":
            waiting[-1].append(word)
    for name, *args in filter(None, waiting):
        tasks.run(name, args)


def read_toml(text: str) -> Settings:
    """Python before 3.11 has no TOML reader, and none keeps lines."""
    settings: Settings = {}
    table: list[str] = []
    key: list[str] = []
    in_header = in_value = False
    depth, line = 0, 1
    for token in re.findall(_TOKEN, text, re.DOTALL):
        if token == "\n" and depth <= 0:
            key, in_header, in_value, depth = [], False, False, 0
        elif in_value:
            depth += (token in ("[", "{")) - (token in ("]", "}"))
            if token[0] in "'\"":
                settings.setdefault((*table, *key), []).append(text_at(line, _unquoted(token)))
        elif token == "[":
            table, in_header = [], True
        elif token == "=":
            in_value = True
        elif token[0] not in "#]":
            (table if in_header else key).append(token.strip("'\""))
        line += token.count("\n")
    return settings


def _unquoted(token: str) -> str:
    inner = token[3:-3] if token[:3] == token[0] * 3 else token[1:-1]
    if token[0] == "'":
        return inner
    return re.sub(r'\\([\\"n])', lambda escape: "\n" if escape[1] == "n" else escape[1], inner)


class _Tasks:
    def __init__(self, runner: Runner, top: str) -> None:
        self.runner = runner
        self.top = top
        self.values = {"config_root": top, "cwd": runner.folder(None)}
        self.tasks: dict[str, tuple[str, dict[str, list[Text]]]] = {}  # each with its file
        runner.environment |= {"MISE_PROJECT_ROOT": top, "MISE_CONFIG_ROOT": top}
        for folder in _FOLDERS:
            for below, _, names in os.walk(f"{top}/{folder}"):
                for path in [paths.absolute(f"{below}/{name}", "/") for name in names]:
                    name = os.path.splitext(path[len(top) + len(folder) + 2 :])[0].replace("/", ":")
                    self.tasks[name.removesuffix(":_default")] = path, {"file": [Text(path)]}
        for path in [f"{top}/{name}" for name in _CONFIGS_IN_ORDER]:
            for (table, *key), strings in filter(
                lambda item: item[0], read_toml(runner.read(path)).items()
            ):
                if table == "tasks" and key:
                    fields = self.tasks.get(key[0], ("", {}))[1]
                    self.tasks[key[0]] = path, {**fields, ".".join(key[1:]) or "run": strings}
                elif table in ("vars", "env") and len(key) == 1:
                    self.values[f"{table}.{key[0]}"] = value = self._filled(strings[0])
                    runner.environment |= {key[0]: value} if table == "env" else {}

    def _filled(self, text: str) -> str:
        return re.sub(
            r"\{\{\s*(.*?)\s*\}\}",
            lambda found: self.values.get(found[1], SOMETHING)[:10_000],
            text,
        )

    def run(self, wanted: str, args: list[Word]) -> None:
        for name, (path, fields) in self.tasks.items():
            is_named = fits(name, wanted) or wanted in fields.get("alias", ())
            if is_named and self.runner.is_new(path, name, *args):
                self._run_task(name, path, fields, args)

    def _run_task(
        self, name: str, path: str, fields: dict[str, list[Text]], args: list[Word]
    ) -> None:
        folder = paths.normal(
            paths.absolute(self._filled("".join(fields.get("dir", "."))), self.top)
        )
        needs = fields.get("depends", [])
        scripts = [
            Origin(
                path,
                f"{self._filled(code).strip()} {quoted(args)}",
                code.line + (code[:1] == "\n"),
                name,
            )
            for code in fields.get("run", ())
        ]
        for file in [paths.absolute(file, self.top) for file in fields.get("file", ())]:
            scripts.append(Origin(file, text := self.runner.read(file), 1, name))
            header = "\n".join(re.findall(r"(?m)^(?:#|//) ?\[?(?:MISE|mise)\]? (.*)", text))
            needs = [*needs, *read_toml(header).get(("depends",), ())]
        for need in needs:
            self.run(need.partition(" ")[0], [])
        for script in scripts:
            self.runner.run(script, folder, args)
        for later in fields.get("depends_post", ()):
            self.run(later.partition(" ")[0], [])
