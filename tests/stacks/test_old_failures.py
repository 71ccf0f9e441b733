"""Real tools, in projects that were failing before the turn."""

import json
import subprocess

import pytest

from tests.stacks.monorepo import PACKAGES
from tests.stacks.workspace import INSTALLED

pytestmark = pytest.mark.tools

CALC = "def add(a: int, b: int) -> int:\n    return a + b\n"
BROKEN = CALC.replace("a + b", "a - b")
TESTS = """import socket

import pytest

from shop.calc import add


@pytest.mark.parametrize("number", range(117))
def test_server(number):
    socket.socket(socket.AF_UNIX).connect("no-server.sock")


def test_passes():
    assert add(0, 0) == 0


class TestSums:
    def test_adds(self):
        assert add(2, 1) == 3
"""
# The two ways in which an editable install leads to the source: a path, and an import hook.
FINDER = """import sys
from importlib.machinery import PathFinder
class Finder:
    @staticmethod
    def find_spec(name, path=None, target=None):
        return PathFinder.find_spec(name, [{source!r}]) if name == "shop" else None
sys.meta_path.append(Finder)
"""


def shop(work, link="path", config="[tool.pytest.ini_options]\n"):
    """A src layout, installed as editable in an environment of its own."""
    work.use_real_tools()
    (venv := work.root / ".venv").unlink()
    subprocess.run(
        [INSTALLED / "python/bin/python", "-m", "venv", "--without-pip", venv], check=True
    )
    [site], [tools] = (each.glob("lib/*/site-packages") for each in (venv, INSTALLED / "python"))
    source = str(work.root / "src")
    (site / "shop_finder.py").write_text(FINDER.format(source=source))
    (site / "shop.pth").write_text(
        f"{tools}\n{source if link == 'path' else 'import shop_finder'}\n"
    )
    for program in ("pytest", "mypy"):
        work.script(f".venv/bin/{program}", f'exec "{venv}/bin/python" -m {program} "$@"')
    work.add({"pyproject.toml": config, "src/shop/__init__.py": "", "src/shop/calc.py": CALC})
    work.add({"tests/test_calc.py": TESTS})
    work.sandbox.commit_all()


def turn(work, files, session=None):
    work.sandbox.session = session or work.sandbox.session
    work.prompt()
    work.add(files)
    return work.stop()


def is_told_in_one_line(answer):
    return answer.decision == "pass" and "as before" in answer.notice and "\n" not in answer.notice


def test_tests_that_need_a_server_hold_nothing_and_hide_no_regression(work):
    shop(work)
    first = turn(work, {"src/shop/calc.py": CALC + "# one\n"})
    assert is_told_in_one_line(first) and "114 more" in first.notice, first
    assert turn(work, {"src/shop/calc.py": CALC + "# two\n"}, "next").silent
    lines = turn(work, {"src/shop/calc.py": BROKEN}).reason.split("\n")
    assert lines[2] == "pytest failed (tests/test_calc.py::TestSums::test_adds):"
    assert "E   assert 1 == 3" in lines and len(lines) <= 40
    assert not any(word in line for line in lines for word in ("test_server", "passes", "FFF"))
    assert work.sandbox.git("status", "--porcelain") == " M src/shop/calc.py\n"


@pytest.mark.parametrize("link", ["path", "finder"])
def test_the_copy_does_not_import_the_edit_through_an_editable_install(work, link):
    shop(work, link)
    held = turn(work, {"src/shop/calc.py": BROKEN})
    assert "failed (tests/test_calc.py::TestSums::test_adds):" in held.reason, held
    assert "117 that failed before" in held.reason


def test_a_python_that_cannot_be_led_to_the_copy_excuses_nothing(work):
    shop(work)
    work.script("check", "exec .venv/bin/python -E -m pytest -q --tb=short -k adds")
    work.sandbox.set_policy({"tools": [{"test": "./check"}]})
    assert "assert 1 == 3" in turn(work, {"src/shop/calc.py": BROKEN}).reason


def test_a_test_that_fails_in_the_copy_for_another_reason_is_new(work):
    shop(work)
    test = "import os\nfrom shop.calc import add\ndef test_it():\n    os.stat('.git')\n"
    work.add({"tests/test_calc.py": test + "    assert add(2, 1) == 3\n"})
    assert "test_it" in turn(work, {"src/shop/calc.py": BROKEN}).reason


def test_related_tests_report_only_the_new_failure(work):
    shop(work)
    work.prompt()
    assert work.edit("related-tests", "src/shop/calc.py", CALC + "# one\n").silent
    context = work.edit("related-tests", "src/shop/calc.py", BROKEN).context
    assert "test_adds" in context.split("\n")[0] and "test_server" not in context


def test_an_old_type_error_holds_nothing_although_it_moved(work):
    shop(work, config='[tool.mypy]\nfiles = ["src"]\n')
    work.sandbox.set_policy({"tools": [{"test": False}]})
    old = 'old: int = ""\n'
    work.add({"src/shop/calc.py": old})
    assert is_told_in_one_line(turn(work, {"src/shop/calc.py": f"# one\n{old}"}))
    reason = turn(work, {"src/shop/calc.py": f"{old}new: str = 1\n"}).reason
    assert "calc.py:2:" in reason and "calc.py:1:" not in reason


@pytest.mark.parametrize("runner", ["vitest", "jest"])
def test_the_copy_does_not_import_the_edit_through_a_workspace_link(work, runner):
    work.use_real_tools()
    (modules := work.root / "node_modules").unlink()
    (modules / "@shop").mkdir(parents=True)
    for package in (INSTALLED / "node/node_modules").iterdir():
        (modules / package.name).symlink_to(package)
    (modules / "@shop/calc").symlink_to("../../packages/calc")
    calc = "exports.add = (a, b) => a + b;\n"
    tests = """const { add } = require('@shop/calc');
for (const n of [1, 2]) test(`server ${n}`, () => { throw new Error('no server'); });
test('passes', () => {});
test('adds', () => expect(add(2, 1)).toBe(3));
"""
    manifest = json.dumps({"workspaces": ["packages/*"], "devDependencies": {runner: "*"}})
    work.add({"package.json": manifest})
    if runner == "vitest":
        work.add({"vitest.config.mjs": "export default {test: {globals: true}};"})
    work.add({"package.json": '{"name": "@shop/calc"}', "index.js": calc}, "packages/calc")
    work.add({"app.test.js": tests})
    work.sandbox.commit_all()
    held = turn(work, {"packages/calc/index.js": calc.replace("+", "-")})
    assert "adds" in held.reason.split("\n")[2] and "server" not in held.reason.split("\n")[2], held
    assert "no server" not in held.reason.split("\n")[4] and "2 that failed before" in held.reason
    assert held.reason.count("\n") < 40


def test_tsc_reads_the_earlier_types_of_a_linked_package(work):
    work.use_real_tools()
    calc = "export const add = (a: number, b: number) => a + b;\n"
    app = "import { add } from 'calc';\nconst old: string = 1;\nconst sum: number = add(1, 2);\n"
    options = {"types": [], "module": "preserve", "lib": ["es5"]}
    work.add({"package.json": "{}", "app/main.ts": app, "calc/index.ts": calc})
    work.add({"tsconfig.json": json.dumps({"files": ["app/main.ts"], "compilerOptions": options})})
    (work.root / "app/node_modules").mkdir()
    (work.root / "app/node_modules/calc").symlink_to(work.root / "calc")
    work.sandbox.commit_all()
    reason = turn(work, {"calc/index.ts": calc.replace("a + b", "`${a}`")}).reason
    assert "main.ts:3:" in reason and "main.ts:2:" not in reason, reason


@pytest.mark.parametrize(
    ("folder", "name", "old"),
    [
        ("services/queue", "calc/calc_test.go", 'func TestOld(t *testing.T) { t.Fatal("down") }\n'),
        ("crates/core", "src/calc.rs", '#[test]\nfn old() {\n    panic!("down");\n}\n'),
    ],
    ids=["go", "cargo"],
)
def test_a_compilers_cache_does_not_bring_the_edit_into_the_copy(work, folder, name, old):
    package = PACKAGES[folder]
    work.use_real_tools().add({**package.files, name: package.files[name] + old}, folder)
    work.sandbox.set_policy({"stop-gate": {"lint": False}})
    source = f"{folder}/{package.source}"
    reason = turn(work, {source: work.read(source).replace("a + b", "a - b")}).reason
    assert package.failure in reason and "1 that failed before" in reason, reason
    assert "down" not in reason


def test_an_old_failure_hides_no_unhandled_rejection(work):
    tests = "import { test } from 'vitest';\ntest('old', () => { throw new Error('down'); });\n"
    work.use_real_tools().add({"package.json": '{"devDependencies": {"vitest": "*"}}'})
    work.add({"a.test.js": tests})
    stray = "test('b', () => { Promise.reject(new Error('stray')); });\n"
    reason = turn(work, {"a.test.js": tests + stray}).reason
    assert "failed (Unhandled Rejection)" in reason and "Error: stray" in reason, reason
