"""secret-mask on results, in the process of the test. All secrets are made up."""

import base64
import html
import json
import os
import shlex
import time
from urllib.parse import quote, quote_plus

import pytest

from hookkit.hooks.secret_mask import project_index
from hookkit.hooks.secret_mask.main import handle
from hookkit.secrets.files import secret_kind
from hookkit.secrets.redaction import redact
from tests.scans.made_up import TOKEN
from tests.support import call_for, git

VALUE = "q7Lm2Zr9" + "Kc4Vb8Nx1Wd6"
AWKWARD = 'p@ss/w\'rd "é"&$9\\z+Q'
MARKER = "[hidden: SHOP_KEY]"


class Machine:
    def __init__(self, home):
        self.home, self.project, self.policy = home, home / "shop", {}
        self.project.mkdir()

    def write(self, name, text, encoding="utf-8"):
        path = self.project / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode(encoding))
        return path

    def fire(self, event, tool, tool_input, **fields):
        payload = {"hook_event_name": event, "tool_name": tool, "tool_input": tool_input, **fields}
        return handle(call_for("secret-mask", self.project, payload, self.policy))

    def shown(self, text, command="make"):
        reply = self.fire("PostToolUse", "Bash", {"command": command}, tool_response=text)
        return reply.new_texts[text] if reply else text

    def refuses(self, tool, **tool_input):
        return self.fire("PreToolUse", tool, tool_input) is not None


@pytest.fixture
def machine(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "environ", {"HOME": str(tmp_path), "PATH": os.environ["PATH"]})
    return Machine(tmp_path)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "line",
    [
        "SHOP_KEY=%s",
        "export SHOP_KEY='%s' # live",
        'SHOP_KEY = "%s"',
        "SHOP_KEY=%s # live",
        "# SHOP_KEY=%s",
        'SHOP_KEY="first\r\n%s\r\nlast"',
        "SHOP_KEY: %s",
    ],
)
def test_a_file_as_people_save_it(machine, line, encoding):
    machine.write("a/b/.env.local", line % VALUE + "\r\nPORT=3000\r\n", encoding)
    assert machine.shown(f"got {VALUE} on 3000") == f"got {MARKER} on 3000"


@pytest.mark.parametrize(
    "spell",
    [
        str,
        repr,
        quote,
        quote_plus,
        html.escape,
        shlex.quote,
        json.dumps,
        lambda value: json.dumps(json.dumps(value)),
        lambda value: json.dumps(value).replace("/", "\\/"),
        lambda value: repr(value.encode()),
        lambda value: value.replace("$", "$$"),
        *[
            lambda v, n=n: base64.b64encode(b"u" * n + v.encode() + b"\n").decode()
            for n in range(3)
        ],
        lambda value: base64.encodebytes(b"u" * 50 + value.encode()).decode(),
        lambda value: base64.urlsafe_b64encode(value.encode()).decode(),
    ],
)
def test_each_form_in_which_a_value_is_printed(machine, spell):
    os.environ["SHOP_KEY"] = AWKWARD
    shown = machine.shown(f"is {spell(AWKWARD)} now")
    assert MARKER in shown
    assert "rd" not in shown
    assert shown.endswith(" now")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (".aws/credentials", "[default]\naws_secret_access_key = %s\n"),
        (".netrc", "machine a.test login me password %s\n"),
        (".pgpass", "db:5432:*:me:%s\n"),
        (".npmrc", "//registry.test/:_authToken=%s\n"),
        (".git-credentials", "https://me:%s@git.test\n"),
        (".config/gh/hosts.yml", "git.test:\n    oauth_token: %s\n    user: me\n"),
        (".docker/config.json", '{"auths": {"r.test": {"identitytoken": "%s"}}}'),
        (".m2/settings.xml", "<settings><password>%s</password></settings>"),
        (".vault-token", "%s"),
        ("shop/config/master.key", "%s\n"),
        ("shop/.env", "DATABASE_URL=postgres://me:%s@db/shop\n"),
        ("shop/.env", "DB=Server=db;User Id=me;Password=%s;\n"),
        ("shop/.env", "DB='host=db user=me password=%s dbname=shop'\n"),
        ("shop/.env", "DB=me:%s@tcp(db:3306)/shop\n"),
        ("shop/.env", 'ACCOUNT=\'{"client_secret": "%s"}\'\n'),
        ("shop/.env", "MAILER=%s\n"),
        ("shop/secrets.yml", "production:\n  signing_key: |\n    %s\n"),
    ],
)
def test_each_kind_of_file(machine, name, text):
    machine.write(f"../{name}", text % VALUE)
    assert VALUE not in machine.shown(f"got {VALUE}")


def test_ordinary_values_stay(machine):
    text = (
        "AUTH_ENABLED=true\nPORT=3000\nDB_PASSWORD=postgres\nAUTH_HOST=login.shop.test\n"
        "API_KEY=your-api-key-here\nJWT_SECRET=changeme\nTOKEN_TTL=86400000\nCACHE_KEY=shop-v2\n"
        "PASSWORD_POLICY=strict-v2\nTOKEN_ENCODING=cl100k_base\n"
        "KEY_FILE=/etc/shop/a1.pem\nDATABASE_URL=postgres://postgres:postgres@localhost/shop\n"
        f"NEXT_PUBLIC_MAP_KEY={VALUE}\nSECRET=${{OTHER}}\nNODE_ENV=development\n"
    )
    machine.write(".env", text)
    assert machine.shown(text) == text


def test_a_password_that_is_a_word_is_hidden_only_as_a_value(machine):
    machine.write(".env", "DB_PW=sunshine\n")
    assert (
        machine.shown("sunshine today\nDB_PW=sunshine") == "sunshine today\nDB_PW=[hidden: DB_PW]"
    )


def test_only_the_committed_template_makes_a_value_public(machine):
    machine.write(".env", f"SHOP_KEY={VALUE}\n")
    machine.write(".env.example", f"SHOP_KEY={VALUE}\n")
    git(machine.project, "init")
    assert machine.shown(VALUE) == MARKER
    git(machine.project, "add", ".env.example")
    git(machine.project, "commit", "-m", "template")
    assert machine.shown(VALUE) == VALUE


@pytest.mark.parametrize(
    "text",
    [
        "origin https://me:%s@git.test/a.git (fetch)",
        "origin https://%s@git.test/a.git (fetch)",
        "redis://:%s@cache:6379",
        "> Authorization: Bearer %s",
        "{'X-Api-Key': '%s'}",
        "GET /v1/a?page=2&access_token=%s HTTP/1.1",
    ],
)
def test_credentials_that_no_file_holds(machine, text):
    before, after = text.split("%s")
    shown = machine.shown(text % VALUE)
    assert VALUE not in shown
    assert shown.startswith(before + "[hidden: ")
    assert shown.endswith("]" + after)
    for placeholder in ("password", "${TOKEN}", "<token>", "YOUR_ACCESS_TOKEN_HERE", "****"):
        assert machine.shown(text % placeholder) == text % placeholder


def test_a_private_key_keeps_its_lines(machine):
    body = base64.encodebytes(bytes(range(7, 250, 2))).decode()
    key = f"-----BEGIN PRIVATE {'KEY'}-----\n{body}-----END PRIVATE KEY-----\nnext"
    assert machine.shown(key).split("\n")[1:] == [
        *["[hidden: private key]"] * 3,
        *key.split("\n")[-2:],
    ]
    assert not any(line in machine.shown(json.dumps(key)) for line in body.split())


def test_the_policy(machine):
    machine.write(".env", f"SHOP_KEY={VALUE}\nPIN=4711\n")
    machine.write("demo.txt", TOKEN)
    machine.write("deep/vault.cfg", "password = Tr0ub4dor&3\n")
    machine.policy = {"secret-mask": {"secret": ["PIN"], "not_secret": ["SHOP_*"]}}
    assert machine.shown(f"{VALUE} 4711 47110") == f"{VALUE} [hidden: PIN] 47110"
    machine.policy = {"paths": {"allow": [".env", "demo.txt"], "secret": ["vault.cfg"]}}
    assert machine.shown(f"{VALUE} Tr0ub4dor&3") == f"{VALUE} [hidden: password]"
    assert machine.shown(TOKEN, "cat demo.txt") == TOKEN
    assert machine.shown(TOKEN) == "[hidden: GitHub token]"


def test_a_new_file_counts_at_any_depth_and_no_value_is_stored(machine, monkeypatch):
    monkeypatch.setattr(project_index, "NEAR_FOLDERS", 3)
    monkeypatch.setattr(project_index, "_SETTLED_NS", 0)
    machine.write("a/b/c/d/e/readme", "")
    assert [machine.shown(VALUE), machine.shown(VALUE)] == [VALUE, VALUE]
    time.sleep(0.02)
    machine.write("a/b/c/d/e/f/.env", f"SHOP_KEY={VALUE}\nDB_PW=plain-old-words\n")
    assert machine.shown(VALUE) == MARKER
    assert machine.shown("plain-old-words") == "[hidden: DB_PW]"
    stored = [path for path in (machine.project / ".claude").rglob("*") if path.is_file()]
    assert stored
    assert not any(VALUE in path.read_text() for path in stored)


def test_a_marker_is_never_written_in_place_of_its_value(machine):
    machine.write(".env", f"SHOP_KEY={VALUE}\n")
    config = str(machine.write("app.ini", f"key = {VALUE}\nport = 1\n"))
    assert machine.refuses("Write", file_path=config, content=f"key = {MARKER}\nport = 2\n")
    assert machine.refuses("Edit", file_path=config, old_string=MARKER, new_string="x")
    assert machine.refuses("Write", file_path="copy.py", content=f"KEY = '{MARKER}'")
    assert machine.refuses("mcp__files__write", path="a", content=f"KEY={MARKER}")
    for command in (
        f"echo 'SHOP_KEY={MARKER}' > .env",
        f"cat > app.ini <<EOF\nkey = {MARKER}\nEOF",
        f"sed -i 's/key = .*/key = {MARKER}/' app.ini",
        f"gh secret set SHOP_KEY -b '{MARKER}'",
        f"echo '{MARKER}' | vercel env add SHOP_KEY",
        f"git remote set-url origin 'https://me:{MARKER}@git.test/a'",
    ):
        assert machine.refuses("Bash", command=command), command


def test_a_mention_of_a_marker_passes(machine):
    machine.write(".env", f"SHOP_KEY={VALUE}\n")
    for path in ("README.md", "tests/test_a.py", "a.test.ts"):
        assert not machine.refuses("Write", file_path=path, content=f"KEY = '{MARKER}'")
    assert not machine.refuses("Write", file_path="a.py", content=f"# Logs show {MARKER} here")
    assert not machine.refuses("Write", file_path="a.py", content="MARK = '[hidden: NAME]'")
    for command in (f"grep -rF '{MARKER}' .", f"git commit -m 'Explain {MARKER}'"):
        assert not machine.refuses("Bash", command=command)


def test_a_repo_below_a_fixtures_folder_keeps_its_secret_files(tmp_path):
    repo = tmp_path / "fixtures/testdata"
    (repo / ".git").mkdir(parents=True)
    assert secret_kind(f"{repo}/api/.env")
    assert not secret_kind(f"{repo}/tests/fixtures/.env")


def test_a_utf_16_npmrc_is_secret(machine):
    assert secret_kind(str(machine.write(".npmrc", f"_authToken={VALUE}\r\n", "utf-16")))


@pytest.mark.parametrize(
    "command",
    [
        "vault login %s",
        "vault login -method=token %s",
        "ngrok config add-authtoken %s",
        'dotnet user-secrets set "Db:Main" "%s" --project api',
        "DB_PW=%s make",
    ],
)
def test_the_log_drops_secrets_given_as_arguments(command):
    assert "sunshine" not in redact(command % "sunshine")
