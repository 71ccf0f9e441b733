"""The English words that claims are made of, and those that take a claim back."""

from __future__ import annotations


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# What a sentence asserts.
JOINERS = words(", ; and but so though although however then")
QUESTION_OPENERS = words("is are do does did can could shall which what how why has have")
FRESH_STARTS = words("; but though however")
NEGATIONS = words("not never no none neither nor nothing without unable hardly")
CONDITIONS = words("if unless until once when whenever whether assuming provided providing")
DOUBTS = words("""
    should would will might may could must shall wo hopefully probably likely presumably maybe
    perhaps expect expects expected expecting hope think believe suspect assume guess doubt
    supposed want wants need needs needed require requires requiring ensure ensures ensuring sure
    goal plan aim going let please wait waiting unverified unconfirmed untested unclear
    said says say saying claim claims claimed claiming told mentioned according wrote stated
    states reads prints displays means example e.g suppose imagine pretend why asked asks
    verifies asserts assumes detects seems seem appears apparently reportedly possible possibly""")
RELAYS = words("checks confirms reports state shows indicates signals suggests implies")
KNOWING = words("""
    confirm confirmed verify verified check checked know tell say claim promise guarantee prove
    proves mean certain evidence sign proof seen see true""")
AIMS = words("verify confirm check see make get keep prove show")
IMPERATIVES = words("run rerun re-run verify confirm check make keep get try start next todo")
NOT_AFTER_IMPERATIVES = words("is passed passes succeeded succeeds completed finished")
BACKDROPS = words("while because since even")
PAST_OR_HEDGED = words("""
    earlier previously before yesterday originally initially ago were was had used
    only sometimes usually normally typically always often intermittently vacuously
    you how where almost nearly""")
PLAN_LEAD_INS = words("""
    next plan todo to-do criteria goal goals requirements prerequisites steps remaining if once
    when until before should will would want expected verify confirm check ensure sure need needs
    says said reads example examples template draft suggested proposed options assumes requires
    unverified not assumptions causes reasons definition conditions cases scenarios""")
FAILURES = words("fail fails failed failing failure failures except red broken remaining")
BYGONE = words("no 0 zero fixed previously was were the")  # before one of those

# That checks pass.
TESTS = words("""
    test tests suite suites testsuite spec specs pytest unittest jest vitest rspec phpunit mocha
    tox e2e doctests""")
BUILDS = words("""
    build builds rebuild compile compilation typecheck type-check typechecks type-checking tsc
    mypy pyright""")
CHECKS = words("checks")
CI = words("ci ci/cd jenkins circleci buildkite")
STAND_INS = words("they them all everything both it each")
PASSES = words("""
    pass passes passed passing green succeed succeeds succeeded succeeding successful success
    clean ok ✓""")
RUNS = words("run runs ran completed completes finished finishes")
BUILD_VERBS = words("builds built compiles compiled compiling building typechecks type-checks")
WELL = words("successfully cleanly fine ok")
PROBLEMS = words("error errors failure failures issues problems warnings regressions")
LINKS = words("""
    is are am now all still also both have has been currently again already do does did came come
    comes back went turned continue continues remain remains stay stays fully finally just
    indeed successfully back : cases run result results status""")
QUALIFIERS = words("in for of under on from across i we")
DANGLING = words("""
    a an the for of in on by to with that which who one first second single another each per
    this its their""")
AFTER_PASSING = words("""
    now again locally too with without on in after for as under at across cleanly successfully
    fine here there consistently reliably both all every against including unchanged ✓ : end
    except apart when""")
VERBS = PASSES | words("is are")
BARE_SUBJECTS = TESTS | BUILDS | CHECKS | words("the all both unit integration lint linter new")
CODE = words("project it everything code app crate package workspace image site solution now still")

# That something runs.
RUNNING = words("running listening serving started live up healthy online underway")
AFTER_RUNNING = words("""
    on at in now again locally fine smoothly normally successfully happily with as under inside
    already right correctly properly cleanly ✓ :""")
RUNNABLES = words("""
    server servers app application api service services container containers stack database db
    postgres postgresql mysql redis nginx vite uvicorn gunicorn worker workers daemon process
    processes job jobs task site backend frontend watcher tunnel proxy pod pods replicas cluster
    deployment deploy rollout preview dashboard instance storybook migration training build
    pipeline ci workflow tests suite benchmark script backfill import export sync download upload
    crawler scraper bot emulator simulator endpoint gateway consumer scheduler `code` it they
    everything""")
STARTED = words("started launched kicked restarted spun")

# That Claude will keep watching.
WATCHES = words("watch monitor poll watching monitoring polling tabs")
REPORTS = words("let report ping notify update tell alert follow get circle")
BEFORE_WATCHING = words("now also just still be keep keeping continue to on actively closely")
LATER_WORK = words("out future forward next while")
IN_A_WHILE = words("minutes minute seconds shortly periodically")
MOMENTS = words("when once if how")
# A wake-up made of these alone does not name what it will verify.
SAYS_NOTHING = words("""
    a an the it its this that them on in up at to of for and or if is are i me my s how what
    check checking recheck verify look see back again later soon now continue resume keep going go
    carry wake wakeup waking wait waiting watch watching monitor monitoring poll polling follow
    status progress things everything stuff work task next done still please minute minutes
    seconds loop tick autonomous dynamic fallback heartbeat idle""")
