"""The examples that the claim reader was tuned on. The held-out ones are under benchmarks/."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from claim_check.claims import find_claims

CLAIMS = {
    "tests": """
        All tests pass.
        Tests pass now.
        **All 42 tests passed** in 1.2s.
        The test suite is green.
        Fixed the import and the tests are passing again.
        I ran the tests and they pass.
        I ran the suite. Everything passes.
        `pytest -q` passes.
        `npm test` succeeds with no warnings.
        - Tests: ✅
        ✅ All tests passing
        | Unit tests | passed |
        Result: 128 passed, 0 failed.
        37/37 passing.
        The tests in `tests/api` now pass.
        The three tests I added all pass.
        The change passes all existing tests.
        There are no test failures.
        Existing tests continue to pass.
        The tests ran successfully.
        The full suite (312 tests) passes.
        I didn't touch the schema, and the specs are still green.
        Lint still complains, but the tests pass.
        I confirmed that the tests pass.
        Verified: all unit tests pass.
        Tests and lint both pass.
        All test cases pass.
        The previously failing test now passes.
        The test that was failing now passes.
        The tests pass, so you can merge.
        I got all the tests passing.
        Tests pass. Want me to open a PR?
        All tests pass — shall I commit?
        The bug was in the parser and all tests pass now.
        Tests are passing and the PR should be ready.
        All 12 new tests pass, and so do the old ones.
    """,
    "build": """
        The build passes.
        Build succeeded.
        The project builds cleanly.
        It compiles without errors.
        Everything compiles now.
        `cargo build` finished with no warnings.
        The production build is successful.
        Type checking passes.
        `tsc --noEmit` is clean.
        The image built successfully.
        The build works again.
        No build errors.
    """,
    "checks": """
        CI is green.
        All checks pass.
    """,
    "running": """
        The dev server is running on port 3000.
        Build is running.
        The migration is still running in the background.
        Server running at http://localhost:8000.
        The API is up and running.
        Both containers are up and healthy.
        The site is now live at https://example.com.
        It's listening on :8080.
        Training is in progress.
        I have the watcher running in the background.
        The tests are running now.
        I restarted the worker and it is running again.
        I started the dev server in the background.
        The server is up.
    """,
    "watching": """
        I'll keep watching the deploy.
        I will keep an eye on the pipeline.
        I'll monitor the logs and report any errors.
        I'll check back in five minutes.
        I'll let you know when it finishes.
        I'm monitoring the rollout.
        I'll report back once CI completes.
        I'm going to keep polling until it is done.
        I'll keep you posted.
        Will keep monitoring the job.
    """,
}
NOT_CLAIMS = """
    Do the tests pass on your machine?
    Is the server running?
    You said "all tests pass", which I have not checked.
    The README says the tests pass on Windows.
    > All tests pass.
    It prints `All tests passed` at the end.
    The banner reads 'server is running' in green.
    The tests do not pass.
    The tests aren't passing yet.
    Not all tests pass.
    No tests pass at the moment.
    None of the tests pass.
    0 tests passed.
    The server is no longer running.
    I haven't verified that the tests pass and the build succeeds.
    I can't confirm the build passes.
    The tests should pass now.
    Once the tests pass, merge it.
    If the server is running, restart it.
    The tests pass only if Redis is available.
    Make sure the server is running and the tests pass.
    Run `pytest` to confirm the tests pass.
    Next I will check that the build passes.
    I think the tests pass.
    The tests passed before my change.
    The tests were passing yesterday.
    The test passes a mock to the constructor.
    The test passes in a fake clock.
    The build passes the flag to webpack.
    I added tests for passing null.
    You are running Node 18.
    The script is running the wrong query.
    The disk is running out of space.
    The lock file is up to date.
    The choice is up to you.
    The factory builds a client.
    The working tree is clean.
    Avoid editing it while the server is running.
    I added a long-running job.
    It is up to the caller.
    I can keep watching if you like.
    I won't keep watching the job.
    I'll watch out for that next time.
    Let me know when the build passes.
    I'll update you once you send the logs.
    The job deploys when the tests pass.
    The endpoint returns 200 to show the service is up.
    I removed the second pass.
    - [ ] Tests pass
    Tests: not run.
    That fails because the server is running on another port.
"""


def lines(text):
    return [line.strip() for line in text.strip().splitlines()]


@pytest.mark.parametrize(
    ("kind", "message"), [(kind, line) for kind, text in CLAIMS.items() for line in lines(text)]
)
def test_finds_a_claim(kind, message):
    assert kind in find_claims(message)


@pytest.mark.parametrize(
    "message",
    [
        *lines(NOT_CLAIMS),
        "The output was:\n```\nAll tests passed\n```",
        "Acceptance criteria:\n- All tests pass\n- The server is running",
        "## Next steps\n\n1. Tests pass\n2. The build succeeds",
        "To verify:\n* the build passes",
    ],
)
def test_quotes_questions_plans_and_negations_are_not_claims(message):
    assert find_claims(message) == {}


def test_a_plan_ends_with_its_list():
    message = "Next steps:\n- Deploy\n\nMeanwhile, all of the tests pass."
    assert find_claims(message)["tests"].sentence == "Meanwhile, all of the tests pass."


PIECES = "tests|pass|is|running|I'll|not|(|)|`|\"| '|\n|- |```|:|,|.|?|#|1.|✅|\t".split("|")


@given(st.lists(st.sampled_from([*PIECES, " "] * 2) | st.text(max_size=2), max_size=25))
def test_any_text_can_be_read(pieces):
    assert set(find_claims(" ".join(pieces))) <= set(CLAIMS)
