"""Tools are run as the project means them to be, and with no more than they need."""

import json
import os

import pytest

from hookkit.policy.tables import Policy
from hookkit.toolchain.environment import withheld
from hookkit.toolchain.inventory import list_tools
from tests.stacks.test_detection import STACKS, write

SENSITIVE = {
    "ANTHROPIC_API_KEY": "dummy",
    "CLAUDE_CODE_OAUTH_TOKEN": "dummy",
    "AWS_ACCESS_KEY_ID": "dummy",
    "AWS_WEB_IDENTITY_TOKEN_FILE": "/run/a",
    "SSH_AUTH_SOCK": "/run/agent",
    "DATABASE_URL": "anything",
    "PGHOST": "db.example.com",
    "PGPASSWORD": "postgres",
    "MYSQL_PWD": "root",
    "DB_HOST": "db",
    "ConnectionStrings__Default": "anything",
    "STORE": "mongodb+srv://cluster.example.com/shop",
    "MAIN": "Server=a;Database=shop",
    "UPSTREAM": "https://me:made-up@example.com",  # pragma: allowlist secret
    "BOT": "ghp_" + "a1B2" * 9,
}
ORDINARY = {
    "PWD": "/home/me/shop",
    "JAVA_HOME": "/opt/java",
    "ORACLE_HOME": "/opt/oracle",
    "NODE_ENV": "test",
    "SKIP_AUTH": "true",
    "DBUS_SESSION_BUS_ADDRESS": "unix:path=/run/bus",
    "GIT_CONFIG_KEY_0": "core.autocrlf",
    "HTTPS_PROXY": "http://proxy.example.com:3128",
    "SSL_CERT_FILE": "/etc/ssl/cert.pem",
    "CLAUDECODE": "1",
}


def test_credentials_and_databases_are_known_by_name_and_by_value(monkeypatch):
    monkeypatch.setattr(os, "environ", SENSITIVE | ORDINARY)
    assert withheld([]) == list(SENSITIVE)
    assert set(SENSITIVE) - set(withheld(["PG*"])) == {"PGHOST", "PGPASSWORD"}


@pytest.mark.parametrize(("package", "is_passed"), [(".", True), ("other", False)])
def test_tests_get_only_what_the_policy_passes_on(work, package, is_passed):
    work.script(".venv/bin/pytest", 'env > "$HOME/seen"')
    work.add({"test_a.py": "", "pytest.ini": ""})
    work.sandbox.env.update(SENSITIVE)
    work.sandbox.set_policy({"tools": [{"package": package, "pass_env": ["DB_*"]}]})
    assert work.edit("related-tests", "a.py", "a\n").silent
    seen = {line.split("=")[0] for line in (work.sandbox.home / "seen").read_text().split("\n")}
    assert seen & SENSITIVE.keys() == ({"DB_HOST"} if is_passed else set())


@pytest.mark.parametrize(
    ("printed", "is_failure", "is_skipped"),
    [
        ("mise ERROR No version is set for shim: pytest", False, True),
        ("pyenv: version 3.99 is not installed", False, True),
        ("FAILED test_a.py::test_a\nmise ERROR in the output of a test", True, False),
        ("FAIL Required test coverage of 99% not reached.\n1 passed", False, False),
        ("FAIL Required test coverage of 99% not reached.\nFAILED test_a.py::test_a", True, False),
    ],
)
def test_a_shim_or_a_coverage_threshold_is_no_failed_test(work, printed, is_failure, is_skipped):
    work.script(".venv/bin/pytest", f"grep -q new a.py || exit 0; echo '{printed}'; exit 1")
    work.add({"test_a.py": "", "pytest.ini": ""})
    answer = work.edit("related-tests", "a.py", "new\n")
    assert ("test_a" in answer.context, "skipped" in answer.notice) == (is_failure, is_skipped)


def test_nothing_runs_that_volta_would_first_download(work):
    work.script("node_modules/.bin/prettier", "tr -s ' '")
    work.add({"package.json": '{"volta": {"node": "20.1.0"}}', ".prettierrc": ""})
    work.sandbox.env["VOLTA_HOME"] = str(work.sandbox.home)
    assert "node 20.1.0" in work.edit("format", "a.js", "a  b\n").notice
    (work.sandbox.home / "tools/image/node/20.1.0").mkdir(parents=True)
    (work.root / "a.js").unlink()
    assert work.edit("format", "b.js", "a  b\n").silent
    assert work.read("b.js") == "a b\n"


def command_for_tests(root, files):
    write(root, files)
    [command] = {t.command for t in list_tools(str(root), STACKS, Policy()) if t.job == "test"}
    return command


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({}, "npm test --ignore-scripts"),
        ({"pnpm-lock.yaml": ""}, "pnpm test"),
        ({"yarn.lock": ""}, "yarn test"),
        ({"bun.lock": ""}, "bun run --no-install test"),
        ({"package.json": '{"packageManager": "yarn@4.1.0"}', "bun.lock": ""}, "yarn test"),
        ({"package.json": '{"devEngines": {"packageManager": {"name": "pnpm"}}}'}, "pnpm test"),
        ({"yarn.lock": "", "app/package-lock.json": ""}, "npm test --ignore-scripts"),
    ],
)
def test_the_test_script_runs_under_the_repos_package_manager(tmp_path, files, expected):
    package = {"app/package.json": '{"scripts": {"test": "mocha"}}'}
    assert command_for_tests(tmp_path, package | files) == expected


def test_a_program_is_found_in_the_lock_file_by_its_gem(tmp_path):
    lock = "GEM\n  specs:\n    rspec-core (3.13.0)\n    rspec-rails (7.0.0)\n"
    files = {"Gemfile": "", "Gemfile.lock": lock, ".rspec": ""}
    assert command_for_tests(tmp_path, files) == "bundle exec rspec"


@pytest.mark.tools
@pytest.mark.parametrize(("indent", "expected"), [("  ", "  g( );"), ("\t", "\tg();")])
def test_a_formatter_runs_only_where_most_files_follow_it(work, indent, expected):
    work.use_real_tools()
    work.add({f"src/{name}.js": f"function f() {{\n{indent}g();\n}}\n" for name in "bcd"})
    work.add({"biome.json": "{}", "src/a.js": "function f() {\n\tg();\n}\n", "short.js": "g();\n"})
    for name in ("src/new.js", "short.js"):
        assert work.edit("format", name, "function f() {\n  g( );\n}\n").silent
        assert work.read(name).split("\n")[1] == expected


@pytest.mark.tools
def test_a_project_that_references_another_is_checked_and_no_file_is_left(work):
    work.use_real_tools()
    options = {"compilerOptions": {"composite": True, "types": []}}
    work.add({"a/tsconfig.json": json.dumps(options), "a/a.ts": "export const a = 1;\n"})
    work.add({"b/tsconfig.json": json.dumps({**options, "references": [{"path": "../a"}]})})
    work.add({"b/b.ts": "export {};\n"})
    work.sandbox.commit_all()
    work.prompt()
    work.add({"b/b.ts": "import { a } from '../a/a';\nexport const b: string = a;\n"})
    assert "TS2322" in work.stop().reason
    assert work.sandbox.git("status", "--porcelain") == " M b/b.ts\n"
