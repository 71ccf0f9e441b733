"""Whether Python code on our runtime parses, and whether hookkit.txt has what it imports."""

import ast
import re
import warnings
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from scaffold.doctor.checks.starting import GOES_ON
from scaffold.doctor.findings import Findings, Place, finding
from scaffold.doctor.hooks import Hook
from scaffold.doctor.project import Project, ScriptFile
from scaffold.files import BOM, conflict_line, to_bytes
from scaffold.template.runtime import RUNTIME, import_name, short_name, split_runtime

_STARTED_BY_THE_LAUNCHER = "hookkit.runner.start"


class Module(NamedTuple):
    file: str
    text: str
    lines_before: int = 0


def python_faults(project: Project, hook: Hook, file: ScriptFile, bundle: Path) -> Findings:
    """`file` is a script, or the bundle itself."""
    bundled = _modules_in(project.script_file(str(bundle)).text)
    effect, is_bundle = hook.effect_of_failing(), file.path == bundle
    needed = {_STARTED_BY_THE_LAUNCHER: 1} if is_bundle else {}
    conflict = conflict_line(file.text)
    if conflict:  # it may span several modules, or repeat one
        header = re.findall(r"(?m)^#### (\S+)", "\n".join(file.text.split("\n")[: conflict + 1]))
        problem = f"A merge is unfinished{f', in {header[-1]}' if header else ''}."
        effect = effect or GOES_ON
        yield finding("conflict-markers", Place(file.path, conflict), problem, effect=effect)
        return
    for module in bundled.values() if is_bundle else [Module("It", file.text.removeprefix(BOM))]:
        try:
            with warnings.catch_warnings(action="ignore"):
                tree = ast.parse(to_bytes(module.text))
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            place = Place(file.path, module.lines_before + (getattr(error, "lineno", 0) or 1))
            problem = f"{module.file} is not valid Python: {getattr(error, 'msg', error)}."
            yield finding("script-syntax", place, problem, effect=effect)
            continue
        for name, line in _imports(tree, bundled):
            needed.setdefault(name, module.lines_before + line)
    if not is_bundle and _STARTED_BY_THE_LAUNCHER not in bundled:
        return  # that is reported once, and not for each script
    for name, line in needed.items():
        if name not in bundled and not name.endswith(".main"):  # `main` is a hook's script
            problem = f"hookkit.txt has no module {name}."
            fix = None if is_bundle else "Import only hookkit.api, or run: claude-hooks update"
            yield finding("broken-install", Place(file.path, line), problem, effect=effect, fix=fix)


@cache
def _modules_in(bundle: str) -> dict[str, Module]:
    modules, data, line = {}, to_bytes(bundle.replace("\r\n", "\n")), 0
    for name, text in split_runtime({RUNTIME: data}).items():
        modules[import_name(name)] = Module(short_name(name), text.decode(errors="replace"), line)
        line += text.count(b"\n") + 2  # the line end before the next header, and that header
    return {name: module for name, module in modules.items() if module.lines_before}


def _imports(node: ast.AST, bundled: dict[str, Module]) -> Iterator[tuple[str, int]]:
    """The runtime's modules that the code needs, each with the line that says so."""
    if isinstance(node, ast.ImportFrom) and (module := node.module or "").startswith("hookkit."):
        parts = module.split(".")
        yield from ((".".join(parts[:n]), node.lineno) for n in range(2, len(parts) + 1))
    if isinstance(node, ast.ImportFrom) and (package := bundled.get(node.module or "")):
        for name in (alias.name for alias in node.names if package.file.endswith("__init__.py")):
            # Past its docstring, a package mentions the names that are not modules of their own.
            if name != "*" and not re.search(
                rf"\b{re.escape(name)}\b|import \*", package.text.split('"""', 2)[-1]
            ):
                yield f"{node.module}.{name}", node.lineno
    if not (isinstance(node, ast.If) and ast.unparse(node.test).endswith("TYPE_CHECKING")):
        for child in ast.iter_child_nodes(node):
            if not isinstance(child, ast.expr):
                yield from _imports(child, bundled)
