"""The recipes of a justfile, with their dependencies, parameters, imports and modules."""

from __future__ import annotations

import re

from hookkit.shell.options import Options
from hookkit.shell.origin import Origin
from hookkit.shell.tasks.running import Runner
from hookkit.shell.words import SOMETHING, Word
from hookkit.system import paths

_NAMES = ("justfile", "Justfile", ".justfile", "JUSTFILE")
_ONLY_SHOWS = "-l --list -n --dry-run -s --show --summary --dump --evaluate --fmt --help --version"
_STRING = r"""'[^']*'|"(?:[^"\\]|\\.)*"|`[^`]*`"""
_HEADER = rf"@?([\w-]+)((?:\s+[+*$]*[\w-]+(?:=(?:{_STRING}|\([^)]*\)|[\w-]+))?)*)\s*:(?!=)(.*)"
_PARAMETER = rf"([+*]?)(\$?)([\w-]+)(?:=({_STRING}|\([^)]*\)|[\w-]+))?"
_LONGEST_VALUE = 100_000


class _Recipe:
    def __init__(self, file: str, header: re.Match[str], attributes: str) -> None:
        self.file = file
        self.name = header[1]
        self.parameters = re.findall(_PARAMETER, header[2])
        self.needs = header[3].partition("#")[0]
        self.attributes = attributes
        self.lines: list[tuple[int, str]] = []


def follow(runner: Runner) -> None:
    options = Options(
        runner.command.args, "-f --justfile -d --working-directory --shell", options_first=True
    )
    path = runner.find(runner.folder(None), options.values("-f", "--justfile") or _NAMES)
    if not path or options.has(*_ONLY_SHOWS.split()):
        return
    justfile, words = _Justfile(runner, path), options.operands
    if folder := options.value("-d", "--working-directory"):
        justfile.folder = runner.folder(folder)
    while words and "=" in words[0]:
        name, _, value = words.pop(0).partition("=")
        justfile.values[name] = value
    justfile.run_all(words)


class _Justfile:
    def __init__(self, runner: Runner, path: str) -> None:
        self.runner = runner
        self.folder = paths.parent_of(path)
        self.recipes: dict[str, _Recipe] = {}
        self.aliases: dict[str, str] = {}
        self.modules: dict[str, str] = {}
        self.expressions: dict[str, str] = {}
        self.values = dict.fromkeys(("justfile_directory()", "justfile_dir()"), self.folder)
        self.values |= {"invocation_directory()": runner.folder(None), "just_executable()": "just"}
        self.values |= dict.fromkeys(("home_directory()", "home_dir()"), runner.walker.home)
        self.exported: list[str] = []
        files = [path]
        for file in files:  # it grows by the imports
            files += [other for other in self._read(file) if other not in files]

    def _read(self, file: str) -> list[str]:
        recipe, attributes, imports, here = None, "", [], paths.parent_of(file)
        for number, line in enumerate(self.runner.read(file).split("\n"), 1):
            if line[:1] in ("", " ", "\t"):
                if recipe:
                    recipe.lines.append((number, line))
                continue
            recipe = None
            if found := re.match(r"(export |alias |set )?\s*([\w-]+)\s*:=\s*(.*)", line):
                (self.aliases if found[1] == "alias " else self.expressions)[found[2]] = found[
                    3
                ].strip()
                self.exported += [found[2]] if found[1] == "export " else []
            elif found := re.match(r"import\??\s+['\"](.*?)['\"]", line):
                imports.append(paths.normal(paths.absolute(found[1], here)))
            elif found := re.match(r"mod\??\s+([\w-]+)\s*(?:['\"](.*?)['\"]|$)", line):
                place = found[2] or found[1]
                names = [place, f"{place}.just", *(f"{place}/{n}" for n in ("mod.just", *_NAMES))]
                self.modules[found[1]] = self.runner.find(here, names, upwards=False)
            elif found := re.match(_HEADER, line):
                recipe = _Recipe(file, found, attributes)
                if "[windows]" not in attributes or recipe.name not in self.recipes:
                    self.recipes[recipe.name] = recipe
            attributes = attributes + line if line[0] in "[#" else ""
        return imports

    def _value(self, expression: str, local: dict[str, str]) -> str:
        """Of strings and names that are joined by `+` and `/`. Anything else is unknown."""
        expression = re.sub(
            r"env(?:_var_or_default)?\(\s*['\"]\w+['\"]\s*,([^()]*)\)", r"\1", expression
        )
        pieces = []
        for token in re.findall(rf"{_STRING}|[\w-]+(?:\(\))?|#.*|[^\s+()]", expression):
            if token[0] in "'\"`":
                pieces.append(f"$({token[1:-1]})" if token[0] == "`" else token[1:-1])
            elif token in local or token == "/":
                pieces.append(local.get(token, token))
            elif token in self.values or token in self.expressions:
                if token not in self.values:
                    self.values[token] = SOMETHING  # while it is worked out
                    self.values[token] = self._value(self.expressions[token], {})
                pieces.append(self.values[token])
            elif token[0] != "#":
                return SOMETHING
        return "".join(pieces)[:_LONGEST_VALUE]

    def run_all(self, words: list[Word]) -> None:
        words = words or [*map(Word, list(self.recipes)[:1])]
        while words:
            name, _, inner = words[0].partition("::")
            if module := self.modules.get(name):
                _Justfile(self.runner, module).run_all(
                    [*map(Word, filter(None, [inner])), *words[1:]]
                )
                return
            recipe = self.recipes.get(self.aliases.get(name, name))
            if recipe is None:
                return
            takes_all = any(parameter[0] for parameter in recipe.parameters)
            count = len(words) if takes_all else len(recipe.parameters)
            if self.runner.is_new(
                recipe.file, recipe.name, *words[1 : count + 1], *self.values.items()
            ):
                self._run(recipe, words[1 : count + 1])
            words = words[count + 1 :]

    def _run(self, recipe: _Recipe, args: list[Word]) -> None:
        local: dict[str, str] = {}
        for at, (many, _, name, default) in enumerate(recipe.parameters):
            given = " ".join(args[at:] if many else args[at : at + 1])
            local[name] = (
                given
                or self._value(default, local)
                or ("" if default or many == "*" else SOMETHING)
            )
        for need in re.findall(r"\([^)]*\)|[\w:-]+", recipe.needs):
            name, *values = re.findall(rf"{_STRING}|[\w:-]+", need) or [""]
            self.run_all([Word(name), *(Word(self._value(value, local)) for value in values)])
        exported = [*self.exported, *(name for _, dollar, name, _ in recipe.parameters if dollar)]
        self.runner.environment |= {name: self._value(name, local) for name in exported}
        moved = re.search(r"working-directory\W+([^'\"]*)", recipe.attributes)
        place = (
            moved[1] if moved else self._value(self.expressions.get("working-directory", "'.'"), {})
        )
        folder = self.runner.folder(
            None if "no-cd" in recipe.attributes else paths.absolute(place, self.folder)
        )
        for number, code in _scripts_of(recipe):
            filled = re.sub(r"\{\{(.*?)\}\}", lambda found: self._value(found[1], local), code)
            self.runner.run(Origin(recipe.file, filled, number, recipe.name), folder, args)


def _scripts_of(recipe: _Recipe) -> list[tuple[int, str]]:
    """Each line has its own shell, unless the recipe is one script."""
    lines = recipe.lines
    first = next((line for _, line in lines if line.strip()), "")
    if first.lstrip().startswith("#!") or "[script" in recipe.attributes:
        margin = len(first) - len(first.lstrip())
        return [(lines[0][0], "\n".join([line[margin:] for _, line in lines]))] if lines else []
    scripts: list[tuple[int, str]] = []
    for number, line in lines:
        if scripts and scripts[-1][1].endswith("\\"):
            scripts[-1] = scripts[-1][0], f"{scripts[-1][1]}\n{line}"
        elif line.strip():
            scripts.append((number, line.strip().lstrip("@-")))
    return scripts
