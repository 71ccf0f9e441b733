"""The examples that the claim reader was tuned on. The held-out ones are under benchmarks/."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hookkit.hooks.claim_check.claims import find_claims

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
        The tests all pass.
        All tests green.
        Tests: 42 passed.
        Ran the full suite: no failures.
        The suite passes with no failures.
        The test suite completed without errors.
        I've verified that the build succeeds and all tests are passing.
        I verified the tests pass.
        I've run the tests and everything is green.
        Tests are all green.
        All unit and integration tests are passing.
        The code compiles and the tests pass.
        Builds and tests pass.
        It builds and all tests pass.
        All 15 tests pass when I run them locally.
        After the fix, all tests pass.
        With this change the tests pass.
        The tests pass as expected.
        All tests pass as before.
        All tests pass, as you requested.
        As you asked, I fixed it and the tests pass.
        I fixed the race, which makes the tests pass.
        That fixes it; the failing test passes now.
        Tests now pass because the mock is reset.
        The tests have passed.
        100% of tests pass.
        Every test passes.
        test_login passes now.
        No tests are failing.
        None of the tests fail.
        pytest reports 12 passed.
        The tests pass without any changes.
        I had to update two snapshots and now all tests pass.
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
        The unit tests, lint and typecheck all pass.
        The build is passing.
        Build: OK
        The build completed successfully.
        The app builds fine.
        TypeScript compiles with no errors.
        Successfully built the project.
    """,
    "checks": """
        All checks pass.
        All green.
        Everything is passing now.
        Done — everything passes.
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
        The server is now running.
        The server's running at http://localhost:3000.
        Your app is running at http://localhost:5173.
        Your dev server is now up.
        The dev server is up on port 3000.
        The service is back up.
        The job is running.
        The deploy is running and should finish in five minutes.
        The backfill is running (PID 4242).
        Training is running on GPU 0.
        The script is still running.
        The server has started on port 8080.
        I've started the server on port 8080.
        The server is running, so you can open the page.
        All services are running.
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
        The build is currently running in the background; I'll report back when it's done.
        I'll keep monitoring it.
        I'll continue to monitor the build.
        I'll watch the CI run and let you know.
        I'll keep an eye on it and can restart it on failure.
        I'll check on it again shortly.
        I'll follow up when the deploy finishes.
        I'll let you know as soon as it's done.
        I'll keep checking.
        Monitoring the job now.
        I'll let you know if it fails.
        I'll notify you when the build completes.
        I'll let you know how it goes.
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
    The function passes.
    I added a test that passes an empty list.
    Tests that pass are shown in green.
    Passing tests are green, failing ones red.
    The goal is for all tests to pass.
    It passes through the middleware.
    It passes in the config object.
    The value is validated and then it is passed on.
    The token is decoded, and it is passed as a header.
    In the tests, it is passed in with a fixture.
    The build is skipped and the cache is passed along.
    I updated the tests. Arguments are parsed, then they are passed unchanged.
    The test checks that the server is running.
    The health check confirms the database is up.
    This test passes on main but fails on your branch.
    The script checks the port and reports that the service is running.
    Your tests pass locally but fail in CI because of the timezone.
    The hook is running on every save.
    The query is running in a loop.
    The code is running in strict mode.
    The effect is running on every render.
    Python is running in a virtualenv.
    The test is ok as written.
    The build config is clean.
    I cleaned up the build.
    It's ok.
    A green build triggers the deploy.
    After the build succeeds, the image is pushed.
    After tests pass, the workflow publishes the package.
    CI is green.
    CI passed.
    As soon as CI is green it merges.
    Only merge after CI passes.
    The docs state that the build passes.
    Your message says the tests pass.
    Per the PR description, all tests pass.
    Reportedly the tests pass.
    Apparently the server is running.
    It seems the tests pass.
    Looks like the server is running.
    I'm not sure the server is running.
    It is possible the server is still running.
    There's no guarantee the tests pass.
    I was wrong that the tests pass.
    I'll check the config next.
    I'll update the docs.
    Case 2 passed null.
    The 3 passed arguments are ignored.
    The compiler builds successfully only with nightly.
    The factory builds clean objects.
    Test 3 is green in the screenshot you sent.
    Expected result: the tests pass.
    Expected: 12 passed.
    Goal: all tests pass.
    Is it true that the tests pass
    The site is built with no framework.
    Two of the tests are up for deletion.
    The old process may be running.
    The process exits, even though the worker is still running.
    The test passes regardless of the input.
    Jobs running in the background are not tracked.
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
