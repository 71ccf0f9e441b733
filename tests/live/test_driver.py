from scaffold.client.script import Call, bash


def test_parallel_calls_are_answered_in_order(play, make_sandbox):
    run = play(make_sandbox("minimal"), ["Both:", bash("echo one"), bash("exit 3")], "Finished.")
    assert [(result.text, result.is_error) for result in run.results] == [
        ("one", False),
        ("Exit code 3", True),
    ]
    assert (run.turns, run.events[-1]["result"]) == (2, "Finished.")


def test_a_subagent_plays_its_own_script(play, make_sandbox):
    task = {"description": "Look", "prompt": "errand-1", "run_in_background": False}
    scripts = {"errand-1": [bash("echo inner"), "The errand is run."]}
    run = play(make_sandbox("minimal"), Call("Agent", task), subagents=scripts)
    assert run.results_of("errand-1")[0].text == "inner"
    assert run.model_saw("The errand is run.")


def test_a_later_run_can_continue_the_session(play, make_sandbox):
    sandbox = make_sandbox("minimal")
    first = play(sandbox, prompt="Remember the walrus.")
    second = play(sandbox, args=["--continue"])
    assert second.model_saw("walrus")
    assert second.transcript == first.transcript


def test_the_client_sees_none_of_our_variables_interfaces_or_processes(
    play, make_sandbox, monkeypatch
):
    monkeypatch.setenv("PRIVATE", "ours")
    run = play(
        make_sandbox("minimal"),
        bash('echo "[$PRIVATE]" "$GIVEN"; grep -c : /proc/net/dev'),
        env={"GIVEN": "given"},
        own_pids=True,
        beforehand="sleep 60 &",
        afterwards="cat /proc/[0-9]*/comm",
    )
    assert run.results[0].text == "[] given\n1"
    assert "sleep" in run.afterwards
    assert "pytest" not in run.afterwards


def test_a_run_that_takes_too_long_is_ended(play, make_sandbox):
    run = play(make_sandbox("minimal"), bash("tail -f /dev/null"), timeout=2, own_pids=True)
    assert run.timed_out


def test_bypass_permissions_runs_a_call_that_no_rule_allows(play, make_sandbox):
    sandbox = make_sandbox("minimal")
    play(sandbox, bash("touch made"), mode="bypassPermissions", allow=[])
    assert (sandbox.project / "made").exists()
