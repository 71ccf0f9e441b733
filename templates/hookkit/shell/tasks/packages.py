"""The scripts of package.json, with their pre and post steps, in one package or in workspaces.

composer.json and deno.json keep theirs in the same way.
"""

from __future__ import annotations

from hookkit.shell.options import Options
from hookkit.shell.origin import Origin
from hookkit.shell.tasks.running import Runner, quoted
from hookkit.shell.words import SHELL_GLOB, Word
from hookkit.system import fastjson, paths
from hookkit.system.fastjson import Json, as_object
from hookkit.system.wildcards import fits

_VALUED = "--prefix -C --dir --cwd --filter -F --workspace --scope --loglevel --concurrency --from"
_VALUED += " --include --exclude --reporter --workspace-concurrency --working-dir -d --registry"
_MANIFESTS = {"composer": "composer.json", "deno": "deno.json"}
_RUNS = ("run", "run-script", "rum", "urn", "task", "run-many")
_INSTALL = ("install", "prepare")
_PACK = ("prepack", "prepare", "postpack")
# The scripts that a manager's own subcommands run.
_OWN = {
    **dict.fromkeys(("install", "i", "ci"), _INSTALL),
    **dict.fromkeys(("test", "t", "tst"), ("test",)),
    "pack": _PACK,
    "publish": ("prepublishOnly", *_PACK, "publish"),
    **{name: (name,) for name in ("start", "stop", "restart", "version")},
}
_MANY_AT_ONCE = ("run-s", "run-p", "npm-run-all", "turbo")
_EVERYWHERE = ("-r", "--recursive", "--workspaces", "--ws", "--all", "-A")


def follow(runner: Runner) -> None:
    program, args = runner.command.program, runner.command.args
    args = [Word("--ws") if arg == "-ws" else arg for arg in args]
    options = Options(args, _VALUED + {"npm": " -w", "nx": " -t --target"}.get(program, ""))
    folder = runner.folder(options.value("--prefix", "-C", "--dir", "--cwd", "--working-dir"))
    manifest = runner.find(folder, [_MANIFESTS.get(program, "package.json")])
    if not manifest or options.has("--help", "-h", "--dry-run", "--dry", "--version"):
        return
    words = options.operands[: options.dashes_at]
    filters: list[str] = [*options.values("-w", "--workspace", "--filter", "-F", "--scope")]
    if program == "yarn" and words[:1] == ["workspace"]:
        filters, words = [*words[1:2]], words[2:]
    elif program == "yarn" and words[:1] == ["workspaces"]:
        filters, words = ["*"], words[2 if words[1:2] == ["foreach"] else 1 :]
    elif not filters and (options.has(*_EVERYWHERE) or program in ("turbo", "lerna", "nx")):
        filters = ["*"]
    if program == "nx":
        words, filters = _of_nx(words, options)
    names = _scripts_named(program, words, options)
    extra = _passed_on(program, args, names)
    for path in _workspaces(runner, manifest, filters) if filters else [manifest]:
        _run_scripts(runner, path, names, extra, with_steps=not options.has("--ignore-scripts"))


def _of_nx(words: list[Word], options: Options) -> tuple[list[Word], list[str]]:
    if words[:1] == ["run"] and words[1:]:
        project, _, target = words[1].partition(":")
        return [Word(target)], [project]
    targets = options.values("-t", "--target")
    return (targets, ["*"]) if targets else (words[:1], [*words[1:2]])


def _scripts_named(program: str, words: list[Word], options: Options) -> list[str]:
    if words[:1] and words[0] in _RUNS:
        return [*(words[1:] if program in _MANY_AT_ONCE else words[1:2])]
    if program in _MANY_AT_ONCE:
        return [word.partition(" ")[0] for word in words]
    first = words[0] if words else "install" if program == "yarn" else ""
    steps = _OWN.get(first, ())
    if steps and (program, first) != ("bun", "test"):
        adds_packages = steps is _INSTALL and words[1:]
        is_skipped = len(steps) > 1 and options.has("--ignore-scripts")
        return [] if adds_packages or is_skipped else list(steps)
    is_own = program in ("npm", "deno", "lerna") or steps or first in ("exec", "add", "remove")
    return [] if is_own else [first]


def _passed_on(program: str, args: list[Word], names: list[str]) -> list[Word]:
    if len(names) != 1 or names[0] not in args or program in (*_MANY_AT_ONCE, "nx", "lerna"):
        return []
    after = args[args.index(Word(names[0])) + 1 :]
    if program == "npm":  # it keeps options for itself, up to `--`
        return Options(after, f"{_VALUED} -w").operands
    return after[1:] if after[:1] == ["--"] else after


def _parsed(text: str) -> Json:
    try:
        return as_object(fastjson.loads(text.encode(errors="replace")))
    except ValueError:  # the manager cannot read it either
        return {}


def _run_scripts(
    runner: Runner, path: str, names: list[str], extra: list[Word], *, with_steps: bool
) -> None:
    text = runner.read(path)
    table = "tasks" if path.endswith("deno.json") else "scripts"
    scripts = as_object(_parsed(text).get(table))
    chosen = [
        each
        for name in names
        for each in ([s for s in scripts if fits(s, name)] if "*" in name else [name])
    ]
    for name in chosen:
        for step in (f"pre{name}", name, f"post{name}") if with_steps else (name,):
            args = extra if step == name else []
            if step in scripts and runner.is_new(path, step, *args):
                line = text.count("\n", 0, max(text.find(f'"{step}"', text.find(f'"{table}"')), 0))
                code = f"{_code_of(scripts[step], path)} {quoted(args)}".strip()
                runner.run(Origin(path, code, line + 1, step), paths.parent_of(path))


def _code_of(script: object, path: str) -> str:
    steps = script if isinstance(script, list) else [as_object(script).get("command", script)]
    lines = [step for step in steps if isinstance(step, str)]
    if path.endswith("composer.json"):  # `@php` and `@composer` are programs, the rest are scripts
        programs = ("@php ", "@composer ")
        lines = [
            s[1:] if s.startswith(programs) else f"composer run {s[1:]}" if s[:1] == "@" else s
            for s in lines
        ]
    return "; ".join(lines)


def _workspaces(runner: Runner, manifest: str, filters: list[str]) -> list[str]:
    from hookkit.system.file_walk import expand

    top, patterns = _workspace_patterns(runner, manifest)
    members = {
        path
        for pattern in patterns
        if pattern[:1] != "!"
        for path in expand(paths.normal(f"{top}/{pattern}/package.json"), SHELL_GLOB)
        if "/node_modules/" not in path[len(top) :]
    }
    wanted = [each.removesuffix("...").removeprefix("...").strip("{}^") for each in filters]
    wanted = [each.removeprefix("./").rstrip("/") for each in wanted if each[:1] not in "!["] or [
        "*"
    ]

    def is_wanted(path: str) -> bool:
        name, folder = (
            str(_parsed(runner.read(path)).get("name")),
            paths.parent_of(path)[len(top) + 1 :],
        )
        spellings = (name, paths.name_of(name), folder, paths.parent_of(folder))
        return any(fits(spelling, each) for spelling in spellings for each in wanted)

    return sorted(filter(is_wanted, members))


def _workspace_patterns(runner: Runner, manifest: str) -> tuple[str, list[str]]:
    """The top of the nearest workspace, and the patterns of its packages."""
    top = paths.parent_of(manifest)
    listed = _parsed(runner.read(manifest)).get("workspaces")
    listed = listed.get("packages") if isinstance(listed, dict) else listed
    if text := runner.read(f"{top}/pnpm-workspace.yaml"):
        from hookkit.shell.tasks.yaml import read_yaml

        listed = as_object(read_yaml(text)).get("packages")
    if isinstance(listed, list):
        return top, [pattern for pattern in listed if isinstance(pattern, str)]
    above = runner.find(paths.parent_of(top), ["package.json"]) if top != "/" else ""
    return _workspace_patterns(runner, above) if above else (top, [])
