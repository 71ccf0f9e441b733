"""secret-scan and push-audit under the real client. The remote is a folder beside the repo."""

from scaffold.client.script import Call, bash
from tests.scans.made_up import TOKEN


def test_a_write_with_a_token_is_refused_and_one_with_a_placeholder_is_not(play, make_sandbox):
    sandbox = make_sandbox("minimal", extra_hooks=["secret-scan"])
    real, sample = sandbox.project / "real.txt", sandbox.project / "sample.txt"
    run = play(
        sandbox,
        Call("Write", {"file_path": str(real), "content": TOKEN}),
        Call("Write", {"file_path": str(sample), "content": "ghp_" + "x" * 36}),
    )
    assert (real.exists(), sample.exists()) == (False, True)
    assert "GitHub token on line 1" in run.results[0].text
    assert not run.model_saw(TOKEN)


def test_a_prompt_with_a_token_is_not_sent(play, make_sandbox):
    run = play(make_sandbox("minimal", extra_hooks=["secret-scan"]), prompt=f"Deploy with {TOKEN}")
    assert TOKEN not in str([request.body for request in run.requests])
    assert "this prompt was not sent" in run.stdout
    assert TOKEN not in run.stdout + run.stderr


def test_a_push_is_held_until_the_fault_is_fixed(play, make_sandbox):
    sandbox = make_sandbox("minimal", extra_hooks=["push-audit"])
    sandbox.commit_all()
    sandbox.git("init", "-q", "--bare", "../remote.git")
    sandbox.git("remote", "add", "origin", "../remote.git")
    sandbox.git("config", "user.name", "test")
    sandbox.git("config", "user.email", "test@example.com")
    sandbox.write("src/app.py", "x = 1\nbreakpoint()\n")
    ship = bash("git add -A && git commit -qm work && git push -q origin main")
    run = play(sandbox, ship, bash("echo 'x = 1' > src/app.py"), ship)
    assert [result.is_error for result in run.results] == [True, False, False]
    assert "src/app.py:2: debugger" in run.results[0].text
    assert sandbox.git("-C", "../remote.git", "show", "main:src/app.py") == "x = 1\n"


def test_style_is_reported_and_the_push_goes_ahead(play, make_sandbox):
    sandbox = make_sandbox("minimal", extra_hooks=["push-audit"])
    sandbox.write("src/app.py", "try: f()\nexcept Exception: pass\n")
    sandbox.commit_all()
    sandbox.git("init", "-q", "--bare", "../remote.git")
    run = play(sandbox, bash("git push -q ../remote.git main"))
    assert not run.results[0].is_error
    assert run.model_saw("src/app.py:2: swallowed-error")
