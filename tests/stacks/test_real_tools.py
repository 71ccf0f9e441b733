import pytest

from tests.stacks.monorepo import PACKAGES

pytestmark = pytest.mark.tools


@pytest.fixture
def repo(work):
    work.use_real_tools()
    for folder, package in PACKAGES.items():
        work.add(package.files, under=folder)
    work.sandbox.commit_all()
    return work


def each_package(having="source"):
    chosen = {folder: package for folder, package in PACKAGES.items() if getattr(package, having)}
    cases = [(f"{folder}/{package.source}", package) for folder, package in chosen.items()]
    return pytest.mark.parametrize(("name", "package"), cases, ids=list(chosen))


@each_package()
def test_format_tidies_an_edit_unless_the_file_was_untidy(repo, name, package):
    untidy, tidy = package.untidy
    assert repo.edit("format", name, package.text + untidy).silent
    assert repo.read(name) == package.text + tidy
    assert repo.sandbox.git("status", "--porcelain") == f" M {name}\n"

    repo.add({name: package.text + untidy})
    edited = package.text + untidy + package.smell
    assert repo.edit("format", name, edited).silent
    assert repo.read(name) == edited


@each_package()
def test_format_tells_the_model_of_bad_syntax_and_resumes_once_it_is_mended(repo, name, package):
    answer = repo.edit("format", name, package.text + ")(\n")
    assert ("could not format" in answer.context, answer.notice) == (True, ""), answer
    assert repo.read(name) == package.text + ")(\n"
    repo.edit("format", name, package.text + package.untidy[0])
    assert repo.read(name) == package.text + package.untidy[1]


@each_package()
def test_lint_reports_only_what_is_new(repo, name, package):
    old, new = package.smell.replace("NAME", "old"), package.smell.replace("NAME", "new")
    repo.add({name: package.text + old})
    assert repo.edit("lint", name, package.text + package.untidy[0] + old).silent
    context = repo.edit("lint", name, repo.read(name) + new).context
    [_, finding] = context.split("\n")
    assert finding.startswith(f"{name}:{repo.read(name).count(chr(10))}: ")
    assert package.finding in finding


@pytest.mark.parametrize("folder", ["services/api", "apps/web", "apps/admin"])
def test_a_tools_own_excludes_hold(repo, folder):
    package = PACKAGES[folder]
    name = f"{folder}/legacy/{package.source}"
    text = package.text + package.untidy[0] + package.smell
    assert repo.edit("lint", name, text).silent
    assert repo.read(name) == text


@each_package("failure")
def test_related_tests_report_a_break(repo, name, package):
    assert repo.edit("related-tests", name, package.text + package.untidy[1]).silent
    broken = package.text.replace("a + b", "a - b")
    assert package.failure in repo.edit("related-tests", name, broken).context


@each_package("failure")
def test_stop_gate_holds_once_for_a_broken_test(repo, name, package):
    repo.prompt()
    repo.add({name: package.text.replace("a + b", "a - b")})
    held = repo.stop()
    assert (held.decision, held.notice) == ("block", ""), held
    assert held.reason.count("\n\n") == 1, held.reason
    repo.add({name: package.text.replace("a + b", "b - a")})
    released = repo.stop()
    assert released.decision == "pass" and package.failure in released.notice, released
    repo.prompt()
    repo.add({name: package.text})
    assert repo.stop().silent


@each_package("mistyped")
def test_stop_gate_holds_for_a_type_error(repo, name, package):
    addition, complaint = package.mistyped
    repo.prompt()
    repo.add({name: package.text + addition})
    assert complaint in repo.stop().reason


@each_package("failure")
def test_no_tests_is_no_failure(repo, name, package):
    folder = name.removesuffix(package.source)
    for test in (file for file in package.files if "test" in file):
        (repo.root / folder / test).unlink()
    repo.add({name: package.text.partition("\n#[test]")[0] + package.untidy[1]})
    assert repo.stop().silent


@pytest.mark.parametrize(
    ("folder", "config", "text"),
    [
        ("services/api", "ruff.toml", "line-length = 'wide'"),
        ("apps/web", "eslint.config.js", "export default ["),
        ("apps/web", ".prettierrc", "{"),
        ("apps/admin", "biome.json", '{"nonsense": 1}'),
        ("services/queue", "go.mod", "nonsense"),
        ("crates/core", "Cargo.toml", "[package]\n"),
    ],
)
def test_a_broken_tool_is_told_to_the_user_once_and_never_to_the_model(repo, folder, config, text):
    package = PACKAGES[folder]
    name = f"{folder}/{package.source}"
    repo.add({config: text}, under=folder)
    answer = repo.format_and_lint(name, package.text + package.untidy[0])
    assert ("broke" in answer.notice, answer.context) == (True, ""), answer
    assert repo.format_and_lint(name, package.text).silent


def test_an_import_survives_until_its_use_even_where_ruff_would_fix_it(repo):
    repo.add({"services/api/ruff.toml": "fix = true\n"})
    assert "F401" in repo.format_and_lint("services/api/new.py", "import  os\n").context
    assert repo.read("services/api/new.py") == "import os\n"


def test_lint_sees_a_finding_that_an_edit_causes_on_another_line(repo):
    repo.add({"services/api/new.py": "import os\n\nprint(os)\n"})
    assert "new.py:1: F401" in repo.edit("lint", "services/api/new.py", "import os\n").context


def test_black_wins_where_it_is_configured_and_its_excludes_hold(repo):
    config = "[tool.ruff]\n[tool.black]\nskip-string-normalization = true\n"
    repo.add({"old/pyproject.toml": config + "extend-exclude = '''\n/(\n  legacy\n)/\n'''\n"})
    for name, expected in {"old/a.py": "x = 'a'\n", "old/legacy/a.py": "x='a'\n"}.items():
        assert repo.edit("format", name, "x='a'\n").silent
        assert repo.read(name) == expected


@pytest.mark.parametrize(("start", "end"), [("\ufeff", "\n"), ("", "\r\n"), ("\ufeff", "\r\n")])
@pytest.mark.parametrize("folder", ["services/api", "apps/web", "apps/admin", "services/queue"])
def test_a_byte_order_mark_and_line_endings_are_kept(repo, folder, start, end):
    package = PACKAGES[folder]
    name = f"{folder}/{package.source}"
    before, edited, expected = (
        start + (package.text + more).replace("\n", end) for more in ("", *package.untidy)
    )
    repo.add({name: before})
    assert repo.edit("format", name, edited).silent
    assert repo.read(name) == expected


@pytest.mark.parametrize("name", ["-rf.py", "$(touch x) 'é'.py", "{files} [a].py"])
def test_a_file_name_stays_an_argument(repo, name):
    assert f"{name}:1: F401" in repo.format_and_lint(f"services/api/{name}", "import  os\n").context
    assert repo.read(f"services/api/{name}") == "import os\n"


def test_rustfmt_leaves_a_files_modules_alone(repo):
    repo.add({"crates/core/src/calc.rs": "pub fn x( ){}\n"})
    repo.edit("format", "crates/core/src/lib.rs", "pub  mod calc;\n")
    assert repo.read("crates/core/src/lib.rs") == "pub mod calc;\n"
    assert repo.read("crates/core/src/calc.rs") == "pub fn x( ){}\n"


def test_a_tsconfig_of_references_is_really_checked(repo):
    options = '{"files": ["a.ts"], "compilerOptions": {"types": [], "noEmit": true}}'
    references = '{"files": [], "references": [{"path": "./tsconfig.app.json"}]}'
    repo.add({"tsconfig.json": references, "tsconfig.app.json": options}, under="site")
    repo.add({"site/a.ts": "export const a: number = 'a';\n"})
    assert "TS2322" in repo.stop().reason


def test_one_pytest_configuration_serves_many_packages(repo):
    repo.add({"pytest.ini": "[pytest]\n", "a/setup.cfg": "", "b/test_b.py": "1 / 0\n"}, under="all")
    repo.prompt()
    repo.add({"all/a/checks/test_a.py": "def test_a(): assert False\n"})
    reason = repo.stop().reason
    assert "pytest in all/a failed" in reason and "test_b" not in reason


@pytest.mark.parametrize("name", ["calc.py", "conftest.py"])
def test_tests_that_cannot_be_imported_fail(repo, name):
    repo.sandbox.set_policy({"tools": [{"lint": False, "types": False}]})
    repo.prompt()
    repo.add({name: "import nothing_of_the_kind\n"}, under="services/api")
    assert "nothing_of_the_kind" in repo.stop().reason


@pytest.mark.parametrize(
    ("folder", "old", "new", "finding"),
    [
        ("services/queue", "fmt.Sprint", "1", "imported and not used"),
        ("crates/core", "b: i32", "c: i32", "E0425"),
    ],
)
def test_lint_reports_a_compile_error_on_a_line_that_was_not_edited(
    repo, folder, old, new, finding
):
    package = PACKAGES[folder]
    edited = package.text.replace(old, new)
    assert finding in repo.edit("lint", f"{folder}/{package.source}", edited).context
