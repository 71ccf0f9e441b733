import pytest

from hookkit.log.call_summary import MAX_SUMMARY_CHARS, describe_call
from tests.support import call_for


def summary(command, tool="Bash"):
    payload = {"tool_name": tool, "tool_input": {"command": command}, "cwd": "/project"}
    return describe_call(call_for("audit-log", "/project", payload))["input"]


@pytest.mark.parametrize(
    ("command", "kept"),
    [
        ("echo 'PRIVATE words' > notes.txt && rm old", "echo [text left out] > notes.txt; rm old"),
        ("printf '%s\\n' PRIVATE | sudo tee -a /etc/hosts", "sudo tee -a /etc/hosts"),
        ("{ echo PRIVATE; echo more; } >> notes.txt", ">> notes.txt"),
        ("TEXT='PRIVATE words'; echo $TEXT > notes.txt", "> notes.txt"),
        ("for w in PRIVATE b; do echo $w; done > notes.txt", "> notes.txt"),
        ("sudo sh -c \"echo 'PRIVATE' > notes.txt\"", "> notes.txt"),
        ("echo PRIVATE | base64 -d > key.bin", "base64 -d > key.bin"),
        ("cp <(echo PRIVATE) a > log", "cp"),
        ("cat <<< 'PRIVATE words' > notes.txt", "> notes.txt"),
        ("cat > notes.txt <<EOF\nPRIVATE\nEOF\nrm old", "rm old"),
        ("git commit -m \"$(cat <<'EOF'\nPRIVATE\nEOF\n)\"", "git commit -m"),
        ("cat > big.txt <<EOF\n" + "PRIVATE 'line\n" * 50_000 + "EOF", "cat > big.txt"),
        ("python3 - <<EOF\nopen('a', 'w').write('PRIVATE')\nEOF", "python3"),
        ("uv run python -c \"open('a', 'w').write('PRIVATE')\"", "uv python"),
        ("python -c 'print(\"PRIVATE\")' > a.txt", "> a.txt"),
        ("node -e \"fs.writeFileSync('a', 'PRIVATE')\"", "node"),
        ("sed -i.bak 's/old/PRIVATE/' app.py", "sed [text left out] app.py"),
        ("perl -pi -e 's/old/PRIVATE/' app.py", "app.py"),
        ("jq -n '{a: \"PRIVATE\"}' > a.json", "> a.json"),
        ("echo 'unclosed\nPRIVATE > notes.txt", "echo"),
        ("echo '" + "PRIVATE " * 20_000 + "' > notes.txt", "echo"),
        ('KEY=x API_TOKEN=PRIVATE; echo a > b; curl -H "X: $API_TOKEN" host', "curl -H"),
    ],
    ids=lambda value: value[:40],
)
def test_text_bound_for_a_file_is_left_out(command, kept):
    logged = summary(command)
    assert "PRIVATE" not in logged
    assert kept in logged


@pytest.mark.parametrize(
    "command",
    [
        "Set-Content notes.txt -Value 'PRIVATE'",
        "Add-Content notes.txt 'PRIVATE'",
        "'PRIVATE' | Out-File notes.txt",
        "@'\nPRIVATE\n'@ > notes.txt",
        "New-Item notes.txt -Value PRIVATE",
        "[IO.File]::WriteAllText('notes.txt', 'PRIVATE')",
    ],
)
def test_so_it_is_in_powershell(command):
    assert "PRIVATE" not in summary(command, "PowerShell")


@pytest.mark.parametrize(
    "command",
    [
        "echo hello 2>/dev/null || echo none",
        "pytest -q > results.txt 2>&1 && tail results.txt",
        "git log | grep -i 'open issues' && echo done",
        "sed -n '1,20p' main.py",
        "python -c 'print(1 + 1)'",
    ],
)
def test_other_commands_are_kept_as_typed(command):
    assert summary(command) == command


def test_a_summary_is_bounded():
    assert len(summary("ls " + "name " * 100_000)) == MAX_SUMMARY_CHARS
