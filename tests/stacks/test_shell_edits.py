import json

import pytest

from tests.snapshots.session import Session

pytestmark = pytest.mark.tools
REWRITE = "p = 'calc' + '.py'; t = open(p).read(); open(p, 'w').write(t.replace('x = 1', 'x=2'))"


@pytest.fixture
def repo(work):
    work.use_real_tools()
    work.add({"ruff.toml": "", "calc.py": "x = 1\n", "old.py": "import os\n\ny = 1\n"})
    work.add({"rename.py": REWRITE, "build.py": REWRITE, "Makefile": "all:\n\techo x=2 >calc.py\n"})
    work.add({"lib/a.py": "def a():\n    return 1\n"})
    work.script("rename.sh", "sed -i 's/x = 1/x=2/' calc.py")
    work.sandbox.commit_all()
    return work


def run(repo, command):
    """Between the commands that are registered. Gives what Claude is told."""
    sandbox = repo.sandbox
    call = {"tool_name": "Bash", "tool_input": {"command": command}, "tool_use_id": "toolu_1"}
    sandbox.fire("snapshot", "PreToolUse", **call)
    event = "PostToolUseFailure" if Session(sandbox).sh(command).returncode else "PostToolUse"
    payload = json.dumps(sandbox.payload(event, **call)).encode()
    answer = sandbox.run(sandbox.registered_command("format", event, "Bash"), payload)
    assert (answer.code, answer.notice) == (0, ""), answer
    return answer.context


@pytest.mark.parametrize(
    "command",
    [
        "sed -i 's/x = 1/x=2/' calc.py && git diff && false",
        "cd lib && cat > ../calc.py <<'EOF'\nx=2\nEOF",
        f"python3 - <<'EOF'\n{REWRITE}\nEOF",
        "python3 rename.py",
        "./rename.sh",
        "grep -l '^x = 1' *.py | xargs perl -pi -e 's/x = 1/x=2/'",
        "find . -name 'calc*' -exec sed -i 's/x = 1/x=2/' {} +",
        "printf '@@ -1 +1 @@\\n-x = 1\\n+x=2\\n' | patch calc.py",
    ],
)
def test_an_edit_through_the_shell_is_formatted(repo, command):
    run(repo, command)
    assert repo.read("calc.py") == "x = 2\n"


@pytest.mark.parametrize(
    "command",
    [
        "python3 build.py",
        "sed -i s/1/2/ old.py; make",
        "git stash pop",
        "git show stash:calc.py > calc.py",
        "sed -i 's/x = 1/x=2/' calc.py && git commit -qam change",
    ],
)
def test_what_git_or_a_build_changed_is_left_alone(repo, command):
    Session(repo.sandbox).sh("echo x=2 > calc.py; git stash")
    run(repo, command)
    assert repo.read("calc.py") == "x=2\n"


def test_lint_tells_only_of_what_the_command_brought_in(repo):
    told = run(repo, "sed -i '1a import sys' old.py")
    assert "`sys` imported but unused" in told and "`os`" not in told


def test_the_number_of_files_is_bounded(repo):
    repo.sandbox.set_policy({"tools": [{"lint": False}]})
    run(repo, "; ".join(f"echo x=2 > new{number}.py" for number in range(25)))
    assert sum(repo.read(f"new{number}.py") == "x = 2\n" for number in range(25)) == 20
