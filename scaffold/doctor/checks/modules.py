"""Whether Node can load what a script imports."""

import glob
import re
from collections.abc import Iterator
from pathlib import Path

from scaffold.doctor.findings import DoctorFinding, finding
from scaffold.doctor.hooks import Body, Hook
from scaffold.doctor.project import Project
from scaffold.files import line_at

# Only at the start of a line: an indented one may be in a `try`.
_REQUIRE = re.compile(r"""^(?:const|let|var) .*= ?require\(["']""", re.MULTILINE)
_LOCAL_MODULE = re.compile(
    r"""^(?:(?:const|let|var) .*= ?require\(|import (?!type ).* from )["'](\.\.?/[\w./-]+)["']""",
    re.MULTILINE,
)


def check(project: Project, hook: Hook, body: Body, path: Path) -> Iterator[DoctorFinding]:
    code, effect = body.script.code, hook.effect_of_failing()
    for found in _LOCAL_MODULE.finditer(code):
        stem = re.sub(r"\.[cm]?js$", "", found[1])  # TypeScript names a.ts as a.js
        if not glob.glob(f"{glob.escape(str(path.parent / stem))}*"):
            place = body.place(line_at(code, found.start()))
            yield finding("missing-script", place, f"`{found[1]}` does not exist.", effect=effect)
    required = _REQUIRE.search(code) if body.shell == "node" else None
    if required and "createRequire" not in code and _is_es_module(project, path):
        yield finding(
            "script-syntax",
            body.place(line_at(code, required.start())),
            "Node loads it as an ES module, which has no `require`.",
            effect=effect,
            fix="Use `import`, or give the file the suffix .cjs.",
        )


def _is_es_module(project: Project, path: Path) -> bool:
    if path.suffix != ".js":
        return path.suffix == ".mjs"
    manifests = (project.script_file(str(folder / "package.json")) for folder in path.parents)
    nearest = next((manifest.text for manifest in manifests if not manifest.error), "")
    return re.search(r'"type"\s*:\s*"module"', nearest) is not None
