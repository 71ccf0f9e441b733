"""The targets of a Makefile, with their prerequisites, conditionals and included files."""

from __future__ import annotations

import os

from hookkit.shell.options import Options
from hookkit.shell.origin import Origin
from hookkit.shell.scripts import named_files
from hookkit.shell.tasks.make_variables import Variables, split_outside_brackets
from hookkit.shell.tasks.running import Runner
from hookkit.shell.words import SHELL_GLOB, Word, is_known
from hookkit.system import paths
from hookkit.system.hints import Iterator

_NAMES = ("GNUmakefile", "makefile", "Makefile")
_VALUED = "-C -f -o -I -W --directory --file --makefile -j? -l?"
_ONLY_SHOWS = ("-n", "--dry-run", "--just-print", "--recon", "-q", "--question", "-v", "--version")
_CONDITIONALS = ("ifeq", "ifneq", "ifdef", "ifndef")
Line = tuple[str, int, str, bool]  # its file, number and text, and whether it may be left out


class _Rule:
    def __init__(self, needs: list[str]) -> None:
        self.needs = needs
        self.lines: list[Line] = []


def follow(runner: Runner) -> None:
    options = Options(runner.command.args, _VALUED)
    folder = runner.folder("/".join(options.values("-C", "--directory")))
    names = options.values("-f", "--file", "--makefile") or _NAMES
    path = runner.find(folder, names, upwards=False)
    if not path or options.has(*_ONLY_SHOWS, "--help"):
        return
    given = {w.partition("=")[0]: w.partition("=")[2] for w in options.operands if "=" in w}
    goals: list[str] = [word for word in options.operands if "=" not in word and not word.isdigit()]
    if runner.is_new(path, *options.operands):
        runner.environment |= given
        makefile = _Makefile(runner, folder, Variables(runner.environment, given, folder, goals))
        makefile.read(path)
        makefile.make(goals or makefile.variables.expand("$(.DEFAULT_GOAL)").split()[:1])


def _logical_lines(text: str) -> Iterator[tuple[int, str]]:
    pieces: list[str] = []
    for number, line in enumerate([*text.split("\n"), ""], 1):
        pieces.append(line)
        if not line.endswith("\\"):
            yield number - len(pieces) + 1, "\n".join(pieces)
            pieces = []


class _Makefile:
    def __init__(self, runner: Runner, folder: str, variables: Variables) -> None:
        self.runner = runner
        self.folder = folder
        self.variables = variables
        self.rules: dict[str, list[_Rule]] = {}
        self.own_settings: dict[str, list[str]] = {}  # assignments that hold for one target
        self.files: set[str] = set()

    def read(self, path: str) -> None:
        self.files.add(path)
        self.variables.assign(f"MAKEFILE_LIST += {path}")
        rule = _Rule([])
        tests: list[list[bool | None]] = []  # for each open conditional, its branches so far
        lines = _logical_lines(self.runner.read(path))
        for number, raw in lines:
            holds = [False if True in earlier else last for *earlier, last in tests]
            is_unsure = any(None in branches for branches in tests)
            line = raw.replace("\\\n", " ").partition("#")[0].strip()
            word, rest = [*line.split(None, 1), "", ""][:2]
            if raw[:1] == "\t":
                rule.lines += [] if False in holds else [(path, number, raw[1:], is_unsure)]
            elif word in _CONDITIONALS:
                tests.append([self.variables.holds(word, rest)])
            elif word == "else" and tests:
                tests[-1].append(
                    self.variables.holds(*[*rest.split(None, 1), ""][:2]) if rest else True
                )
            elif word == "endif":
                del tests[-1:]
            elif word == "define":
                body = []
                while (text := next(lines, (0, "endef"))[1]).strip() != "endef":
                    body.append(text)
                if False not in holds:
                    self.variables.values[rest.rstrip(" :=")] = "\n".join(body)
            elif line and False not in holds:
                rule = self._statement(word, rest, line, (path, number, raw, is_unsure)) or rule

    def _statement(self, word: str, rest: str, line: str, place: Line) -> _Rule | None:
        if word in ("include", "-include", "sinclude"):
            state = self.runner.command.state.but(folder=self.folder)
            for name in self.variables.expand(rest).split():
                for path in named_files(
                    state, Word(name).with_glob(SHELL_GLOB) if "*" in name else Word(name)
                ):
                    # A file of settings stays closed, since its values may be secrets.
                    if path not in self.files and ".env" not in paths.name_of(path):
                        self.read(path)
            return None
        head, *tail = split_outside_brackets(line, ":", 1)
        if "=" in head or not tail or tail[0].lstrip(":")[:1] == "=":
            self.variables.assign(line)
            return None
        targets = self.variables.expand(head).split()
        needs, *code = split_outside_brackets(tail[0].lstrip(":"), ";", 1)
        if len(split_outside_brackets(needs, "=", 1)) > 1:
            for target in targets:
                self.own_settings.setdefault(target, []).append(needs)
            return None
        rule = _Rule(self.variables.expand(needs).replace("|", " ").split())
        rule.lines += [(place[0], place[1], text, place[3]) for text in code]
        for target in targets:
            self.rules.setdefault(target, []).append(rule)
            if (
                target[0] != "."
                and "%" not in target
                and not self.variables.values[".DEFAULT_GOAL"]
            ):
                self.variables.values[".DEFAULT_GOAL"] = target
        return rule

    def make(self, goals: list[str]) -> None:
        """Prerequisites first, and without recursion, so that no chain is too long."""
        seen: set[str] = set()
        phony = {name for rule in self.rules.get(".PHONY", ()) for name in rule.needs}
        patterns = [name.partition("%") for name in self.rules if "%" in name]
        waiting: list[tuple[str, str, list[_Rule] | None]] = [
            (g, "", None) for g in reversed(goals)
        ]
        while waiting:
            target, stem, rules = waiting.pop()
            if rules is not None:
                is_made = target not in phony and os.path.exists(
                    paths.absolute(target, self.folder)
                )
                self._run(target, stem, rules, may_be_done=is_made)
            elif target not in seen and len(target) < 500:
                seen.add(target)
                rules = self.rules.get(target, [])
                for start, _, end in () if any(rule.lines for rule in rules) else patterns:
                    if (
                        target.startswith(start)
                        and target.endswith(end)
                        and (start or end or (target in goals and not rules))
                    ):
                        stem = target[len(start) : len(target) - len(end)]
                        rules = [*rules, *self.rules[f"{start}%{end}"][:1]]
                        break
                waiting.append((target, stem, rules))
                needs = [need.replace("%", stem) for rule in rules for need in rule.needs]
                waiting += [(need, "", None) for need in reversed(needs)]

    def _run(self, target: str, stem: str, rules: list[_Rule], *, may_be_done: bool) -> None:
        needs = [need.replace("%", stem) for rule in rules for need in rule.needs]
        for setting in self.own_settings.get(target, ()):
            self.variables.assign(setting)
        self.variables.values |= {"@": target, "*": stem, "<": "".join(needs[:1])}
        self.variables.values |= {"^": " ".join(needs), "?": " ".join(needs)}
        self.variables.values |= {"@D": paths.parent_of(f"./{target}"), "@F": paths.name_of(target)}
        lines = [line for rule in rules for line in rule.lines]
        is_done = (
            may_be_done and not needs and not {"-B", "--always-make"} & {*self.runner.command.args}
        )
        if not lines or is_done or not is_known(target):
            return
        self.runner.environment |= self.variables.environment()
        codes = [_without_prefixes(self.variables.expand(line[2])) for line in lines]
        if ".ONESHELL" in self.rules:
            codes = ["\n".join(codes)]
        for (file, number, _, is_unsure), code in zip(lines, codes):
            script = Origin(file, code, number, target)
            self.runner.run(script, self.folder, doubtful=is_unsure or may_be_done)


def _without_prefixes(code: str) -> str:
    lines = code.split("\n")
    goes_on = [False, *(line.endswith("\\") for line in lines)]
    return "\n".join(
        [line if is_rest else line.lstrip("@-+ \t") for line, is_rest in zip(lines, goes_on)]
    )
