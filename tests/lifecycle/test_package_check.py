"""Only loopback mocks are ever asked. The commands are judged, never run."""

import json
import os
import re
import time

import pytest

from hookkit.hooks.package_check import registries, versions
from hookkit.hooks.package_check.main import handle
from hookkit.policy import LOCK_FILE
from hookkit.testing.registries import MockServices
from tests.support import call_for

STEADY = {"1.0.0": 900, "1.2.0": 500}


@pytest.fixture
def public(sandbox):
    packages = {"steady": STEADY, "@org/steady": STEADY, "two-words": STEADY, "bad": STEADY}
    services = MockServices({**packages, "fresh": {"1.0.0": 900, "2.0.0": 1}})
    services.reports["bad", "1.2.0"] = {"id": "MAL-2025-7"}
    services.stand_in_for_the_public_ones(sandbox)
    yield services
    services.close()


@pytest.fixture
def private():
    services = MockServices({"own": STEADY, "@acme/own": STEADY})
    yield services
    services.close()


@pytest.fixture
def judge(sandbox, public, monkeypatch):
    """In-process, in the sandbox's environment. Gives the rule, and keeps the reply."""

    def rule_for(command, cwd=".", **fields):
        registries._names_in.cache_clear()
        policy = json.loads((sandbox.project / LOCK_FILE).read_text())["policy"]
        call = {"tool_name": "Bash", "tool_input": {"command": command, **fields}}
        payload = sandbox.payload("PreToolUse", **call, cwd=os.path.normpath(sandbox.project / cwd))
        rule_for.event = call_for("package-check", sandbox.project, payload, policy)
        with monkeypatch.context() as patch:
            patch.setattr(os, "environ", sandbox.env)
            rule_for.reply = handle(rule_for.event)
        return rule_for.reply.rule.removeprefix("package-check.") if rule_for.reply else None

    return rule_for


def test_every_way_to_install_is_read(judge):
    commands = """
        pip install {}|pip3.12 install -U '{}[extra]>=1'|python -m pip --quiet install steady {}
        uv add --dev {}|uv pip install {}|uvx {} --help|uv tool install {}|uvx --from {} x
        pipx run {}|poetry add {}@^1.0|pdm add -G docs {}|pipenv install {}|sudo pip install {}
        npm i {}|npm install -g {}@latest|npm -w web install -D {}|pnpm add -w {}|yarn add {}
        yarn workspace web add {}|bun add {}|npx -y {} arg|npx -p {} x|pnpm dlx {}
        yarn dlx -p {} x|bunx -p {} x|uv run -m --with {} pytest
        npm i alias@npm:{}|cd src && sh -c 'npm install {}' 2>&1
        uv run -w {} app.py|uv run -w{} app.py|uvx -w steady,{} steady|npm i -f {}
        uv run --with 'steady[a,b]>=1,<2,{}' x|uvx --with {} python@3.12|pipx install -f {}
        npm --novel b install {}|uv --novel b run --with {} x|pip install --novel b {}
        uv run --no-binary --with {} x|pdm add --prerelease {}|npm i --legacy-peer-deps {}
        uv run --with {} app.py|uv run --with={} pytest -q
    """
    for command in commands.strip().replace("\n", "|").split("|"):
        assert judge(command.format("steady")) is None, command
        assert judge(command.format("nowhere")) == "missing", command


def test_what_is_not_from_a_registry_is_not_looked_up(sandbox, judge, public):
    sandbox.write("node_modules/.bin/tsc", "")
    sandbox.write("packages/ui/package.json", '{"name": "@acme/ui"}')
    sandbox.write(
        "pyproject.toml", '[project]\nname = "App"\n[tool.uv.sources]\nlib = {path = "l"}'
    )
    commands = """
        pip install -e . ./lib a-1.whl git+https://example.com/a.git|pip install 'a @ file:///a'
        npm install|npm i ./lib user/repo github:a/b a@workspace:*|npx tsc|npm i @acme/ui
        uv add app lib|echo pip install nowhere|npm run add nowhere|pip install $NAME
        pip install --no-index nowhere|docker exec web pip install nowhere|pip install -h nowhere
        poetry install --with dev --only main|npm i --audit false --maxsockets 1|uvx python
        pip install --use-deprecated legacy-resolver -e .|npm install --only production
        bun install --linker hoisted|uvx python@3.12|uvx pypy@3.10 -V|uv tool run python3.13
        npm i --novel word|uvx --novel word tool|npx --novel tool -p word|pnpm add --workspace own
        pnpm add own --config.registry=http://127.0.0.1:9|uv run tool -w nowhere
        source index.sh && pip install own|uv run tool --with nowhere
        npm config set registry http://127.0.0.1:9 && npm i own
    """
    for command in commands.strip().replace("\n", "|").split("|"):
        assert (judge(command), public.asked) == (None, []), command


@pytest.mark.parametrize("install", ["pip install ", "npm install "])
def test_the_version_that_would_be_installed_is_the_one_judged(judge, install):
    pin, below = ("==", "<") if "pip" in install else ("@", "@<")
    assert judge(f"{install}fresh") == "too-new"
    assert "Pin version 1.0.0" in judge.reply.text
    assert judge(f"{install}fresh{pin}1.0.0 'fresh{below}2' bad{pin}1.0.0") is None
    assert judge(f"{install}fresh bad") == "malicious"
    assert "MAL-2025-7" in judge.reply.text
    assert judge(f"{install}steady{pin}9.9.9") == "missing"


def test_names_are_normalised_and_requirements_files_read(sandbox, judge):
    assert judge("pip install Two_Words==1.2; npm i @org/steady@^1") is None
    sandbox.write("a.txt", "\ufeff# pins\r\nsteady==1.0.0 \\\r\n  --hash=sha256:0\r\n-r b.txt\r\n")
    sandbox.write("b.txt", "-r a.txt\nbad ; python_version > '3'  # why\n")
    assert judge("pip install -r a.txt") == "malicious"


def test_vulnerabilities_and_withdrawn_reports_stop_nothing(judge, public):
    public.reports["steady", "1.0.0"] = {"id": "GHSA-aaaa-bbbb-cccc"}
    public.reports["steady", "1.2.0"] = {"id": "MAL-2025-8", "withdrawn": "2025-01-01T00:00:00Z"}
    assert judge("npm i steady steady@1.0.0") is None


def test_answers_are_cached_and_trusted_names_never_sent(sandbox, judge, public):
    public.stand_in_for_the_public_ones(sandbox, trusted=["acme_*"])
    assert [judge("pip install bad acme-tools") for _ in range(2)] == ["malicious"] * 2
    assert len(public.asked) == 2
    assert "acme" not in str(public.asked)


@pytest.mark.parametrize(
    ("command", "file", "text"),
    [
        ("npm i own --registry URL", "", ""),
        ("npm_config_registry=URL npm i own", "", ""),
        ("npm i own", ".npmrc", "\ufeff; ours\r\nregistry = URL/\r\n"),
        ("npm i @acme/own", "../.npmrc", "@acme:registry=URL\n"),
        ("yarn add own", ".yarnrc", 'registry "URL"\n'),
        ("yarn add own", ".yarnrc.yml", 'npmRegistryServer: "URL"\n'),
        ("yarn add @acme/own", ".yarnrc.yml", "npmScopes:\n  acme:\n    npmRegistryServer: URL\n"),
        ("bun add @acme/own", "bunfig.toml", '[install.scopes]\nacme = { url = "URL" }\n'),
        ("pnpm add @acme/own", "pnpm-workspace.yaml", 'registries:\n  "@acme": URL\n'),
        ("pnpm add @acme/own", "~/.config/pnpm/auth.ini", "@acme:registry=URL\n"),
        ("pnpm add own", "~/.config/pnpm/config.yaml", "registry: URL\n"),
        ("pnpm add own --npmrc-auth-file ../auth", "auth", "registry=URL\n"),
        (
            "pnpm add @acme/own",
            "pnpm-workspace.yaml",
            'registries:\n  URL/:\n    scopes: ["@acme"]',
        ),
        ("pnpm add own", "pnpm-workspace.yaml", "registries:\n  'URL':\n    scopes:\n    - '@'\n"),
        ("pipenv install own --pypi-mirror URL/simple", "", ""),
        ("pip install -i URL/simple own", "", ""),
        ("pip install --extra-index-url URL/simple own", "", ""),
        ("export PIP_INDEX_URL=URL/simple; pip install own", "", ""),
        ("UV_INDEX=ours=URL/simple uv add own", "", ""),
        ("PIP_CONFIG_FILE= pip install own", ".venv/pip.conf", "[global]\nindex-url = URL/simple"),
        ("pip install -r ../r.txt", "r.txt", "--index-url URL/simple\nown\n"),
        ("uv add own", "pyproject.toml", '[[tool.uv.index]]\nname = "a"\nurl = "URL/simple"\n'),
        ("uv add own", "uv.toml", 'index-url = "URL/simple" # ours\n'),
        ("poetry add own", "pyproject.toml", "[[tool.poetry.source]]\nurl = 'URL/simple'\n"),
        ("pdm add own", "pdm.toml", '[pypi.ours]\nurl = "URL/simple"\n'),
        ("pipenv install own", "Pipfile", '[[source]]\nurl = "URL/simple"\n'),
    ],
)
def test_a_private_name_reaches_only_the_projects_registry(
    sandbox, judge, public, private, command, file, text
):
    if file:
        sandbox.env.pop("XDG_CONFIG_HOME", None)
        sandbox.write(file.replace("~", str(sandbox.home)), text.replace("URL", private.url))
    assert judge(re.sub(r"\bURL", private.url, command), "src") is None
    assert (len(private.asked), public.asked) == (1, [])


def test_a_scope_leaves_other_names_with_the_public_registry(sandbox, judge, private):
    sandbox.write(".npmrc", f"@acme:registry={private.url}")
    assert [judge("npm i bad"), judge("npm i @acme/typo")] == ["malicious", "missing"]
    assert private.asked == ["/@acme/typo"]


@pytest.mark.parametrize("status", [302, 401, 500])
def test_a_private_index_that_will_not_say_keeps_the_name_private(judge, public, private, status):
    private.answer = lambda path, _: (status, {"Location": public.url + path}, b"")
    assert judge(f"pip install --extra-index-url {private.url}/simple own") is None
    assert public.asked == []


@pytest.mark.parametrize(
    ("command", "text"),
    [
        ("uv add", "[[tool.uv.index]]\nurl='URL'\nexplicit=true\n[tool.uv.sources]\nown.index='a'"),
        ("uv add", "[tool.uv]\nindex=[{url='URL', explicit=true}]\n[tool.uv.sources.own]\n"),
        (
            "poetry add",
            "[[tool.poetry.source]]\nurl='URL'\npriority='explicit'\n[x]\nown={source='a'}",
        ),
    ],
)
def test_an_explicit_index_serves_only_the_packages_that_name_it(
    sandbox, judge, public, private, command, text
):
    private.answer = lambda *_: (401, {}, b"")
    sandbox.write("pyproject.toml", text.replace("URL", f"{private.url}/simple"))
    assert (judge(f"{command} own"), public.asked) == (None, [])
    assert [judge(f"{command} bad"), judge(f"{command} nowhere")] == ["malicious", "missing"]


def test_403_means_not_found_only_from_an_extra_index_with_no_login(
    sandbox, judge, public, private
):
    private.answer = lambda *_: (403, {}, b"")
    for command in (
        *("uv add own --default-index URL", "UV_INDEX_A_PASSWORD=x uv add own --index a=URL"),
        *("uv add own --index URL --keyring-provider subprocess", "npm i own --registry URL"),
    ):
        assert (judge(command.replace("URL", private.url)), public.asked) == (None, []), command
    assert judge(f"uv add bad --index {private.url}") == "malicious"
    public.asked.clear()
    sandbox.write("uv.toml", f"[[index]]\nurl = '{private.url}'\nauthenticate = 'always'\n")
    assert (judge("uv add own"), public.asked) == (None, [])


@pytest.mark.parametrize(
    ("command", "file", "text"),
    [
        ("pnpm add", "pnpm-workspace.yaml", "minimumReleaseAge: 4320 # 3 days\r\n"),
        ("pnpm add", ".npmrc", "minimum-release-age=4320\n"),
        ("pnpm add", "package.json", '{"packageManager": "pnpm@12.1.0"}'),
        ("pnpm_config_minimum_release_age=4320 pnpm add", "other", ""),
        ("npm i --min-release-age 3", "other", ""),
        ("yarn add", ".yarnrc.yml", 'npmMinimalAgeGate: "3d"\n'),
        ("bun add", "bunfig.toml", "[install]\nminimumReleaseAge = 259200\n"),
        ("uv add", "pyproject.toml", '[tool.uv]\nexclude-newer = "1 week"\n'),
    ],
)
def test_a_managers_own_waiting_time_decides_the_version(
    sandbox, judge, public, command, file, text
):
    sandbox.write(file, text)
    assert [judge(f"{command} fresh"), judge(f"{command} fresh@latest")] == [None, None]
    assert judge(f"{command} fresh@2.0.0") == "too-new"
    public.packages["bad"] = {"1.2.0": 900, "2.0.0": 1}
    assert judge(f"{command} bad") == "malicious"


@pytest.mark.parametrize(
    "text", ["30", "4320\nminimumReleaseAgeExclude:\n  - other\n  # ours\n  - 'fre*'\n"]
)
def test_a_short_wait_or_an_exemption_leaves_the_new_release(sandbox, judge, text):
    sandbox.write("pnpm-workspace.yaml", f"minimumReleaseAge: {text}")
    assert judge("pnpm add fresh") == "too-new"


def test_not_found_proves_nothing_where_a_login_is_needed(sandbox, judge, public, private):
    with_login = private.url.replace("//", "//user:marker@")
    assert judge(f"pip install --extra-index-url {with_login}/simple hidden") is None
    sandbox.write(".npmrc", f"registry={private.url}\n{private.url[5:]}/:_authToken=marker\n")
    assert judge("npm i hidden") is None
    assert public.asked == []
    assert "marker" not in (sandbox.project / ".claude/logs/state/package-check.json").read_text()


def test_a_declared_mirror_is_checked_with_osv(sandbox, judge, public, private):
    private.packages["bad"] = STEADY
    public.stand_in_for_the_public_ones(sandbox, public_mirrors=[private.url])
    assert judge(f"npm i bad --registry {private.url}/") == "malicious"


@pytest.mark.parametrize(
    "answer",
    [
        lambda *_: (503, {}, b""),
        lambda *_: (200, {}, b"Sign in to the network"),
        lambda *_: (200, {}, b"[]"),
        lambda *_: time.sleep(1) or (404, {}, b""),
    ],
)
def test_a_service_that_fails_lets_the_command_through_and_is_not_cached(
    sandbox, judge, public, answer
):
    public.stand_in_for_the_public_ones(sandbox, deadline_seconds=0.3)
    public.answer = answer
    assert judge("npm i bad") is None
    assert "no answer" in judge.event.notices[0]
    del public.answer
    public.stand_in_for_the_public_ones(sandbox)
    assert judge("npm i bad") == "malicious"


@pytest.mark.parametrize(
    ("lock", "command", "rewritten"),
    [
        ("pnpm-lock.yaml", "npm install", "pnpm install"),
        ("pnpm-lock.yaml", "npm ci", "pnpm install --frozen-lockfile"),
        ("yarn.lock", "npm i -D 'steady@>=1 <2'", "yarn add 'steady@>=1 <2' --dev"),
        ("package-lock.json", "yarn add --dev steady", "npm install steady --save-dev"),
        ("bun.lock", "yarn", "bun install"),
    ],
)
def test_an_exact_equivalent_is_rewritten_and_claude_told(sandbox, judge, lock, command, rewritten):
    sandbox.write(lock, "")
    assert judge(command, "src") == "rewritten"
    call = {"tool_name": "Bash", "tool_input": {"command": command, "timeout": 5}}
    answer = sandbox.fire("package-check", "PreToolUse", **call)
    assert answer.new_input == {"command": rewritten, "timeout": 5}
    assert rewritten in judge.reply.text


def test_any_other_use_of_the_wrong_manager_is_refused(sandbox, judge):
    sandbox.write("yarn.lock", "")
    sandbox.write("uv.lock", "")
    for command in (
        *("npm i --legacy-peer-deps steady", "npm i steady && npm test", "npm ci", "CI=1 npm i"),
        *("npm i >log", "pip install steady", "poetry add steady"),
    ):
        assert judge(command) == "wrong-manager", command
    assert "`uv add steady`" in judge.reply.text
    for command in ("npm i -g steady", "npx steady", "uv pip install steady", "pip install -e ."):
        assert judge(command) is None, command
    assert judge("npm i bad") == "malicious"


def test_the_nearest_lock_file_decides(sandbox, judge):
    sandbox.write("yarn.lock", "")
    sandbox.write("docs/package-lock.json", "")
    assert [judge("cd docs && npm ci"), judge("npm --prefix docs ci")] == [None, None]


@pytest.mark.parametrize(
    ("ecosystem", "wanted", "expected"),
    [
        ("PyPI", "", "2.0.0"),
        ("PyPI", ">=1,<2,!=1.10.0", "1.2.5"),
        ("PyPI", "~=1.2.0", "1.2.5"),
        ("PyPI", "~=1.2", "1.10.0"),
        ("PyPI", "==1.2.*", "1.2.5"),
        ("PyPI", "<=1.2", "1.2.0"),
        ("npm", "<=1.2", "1.2.5"),
        ("npm", "^1.2.0", "1.10.0"),
        ("npm", "^0.2.0", "0.2.1"),
        ("npm", "~1.2.0", "1.2.5"),
        ("npm", "1", "1.10.0"),
        ("npm", "0.x || 1.2.x", "1.2.5"),
        ("npm", "next", None),
    ],
)
def test_ranges(ecosystem, wanted, expected):
    known = ["0.2.1", "0.3.0", "1.2.0", "1.2.5", "1.10.0", "2.0.0", "3.0.0-rc1"]
    assert next(iter(versions.matching(known, wanted, ecosystem)), None) == expected
