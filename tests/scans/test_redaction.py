import re
import subprocess
import sys

import pytest

from hookkit.secrets.formats import LIKELY_SECRETS, TOKEN_FORMATS
from hookkit.secrets.leaks import find_leaks
from hookkit.secrets.redaction import MASK, excerpt, redact
from scaffold import HOOK_SOURCES
from tests.scans.made_up import TOKEN, TOKENS, noise, private_key

WITH_A_PASSWORD = """\
DB_PASSWORD=§ make
export API_KEY="two § words"
PGPASSWORD='§' psql
MYSQL_PWD=§ mysql
SSHPASS=§ sshpass -e ssh host
TOKEN=a"b"§ run
PASSWORD="a\\"§" run
$env:GITHUB_TOKEN = "§"
docker run -e POSTGRES_PASSWORD=§ postgres
tool --password §
tool --api-key=§
tool --client-secret '§'
keytool -storepass §
mysql -u root -p§ shop
sshpass -p § ssh host
docker login -u me -p §
sqlcmd -U sa -P §
unzip -P § a.zip
redis-cli -a § ping
kubectl create secret generic db --from-literal=url=§
htpasswd -bc users me §
git clone https://§@example.com/a.git
ldapsearch -w §
openssl enc -k §
openssl pkcs12 -passin pass:§
ssh-keygen -N §
curl -u me:§ https://example.com
curl --user='me:§' https://example.com
http -a me:§ example.com
curl -H "Authorization: Bearer §" https://example.com
curl -H 'Authorization: Basic §'
curl -H 'X-Api-Key: §'
curl -H "PRIVATE-TOKEN: §"
curl -H 'Cookie: session=§'
curl -b session=§ https://example.com
curl -d '{"password": "§"}'
curl -d "{\\"password\\":\\"a §\\"}"
curl 'https://example.com/?access_token=§&page=2'
curl 'https://example.com/?key=§'
curl 'https://example.com/a?X-Amz-Signature=§'
git clone https://me:§@example.com/a.git
git clone https://§§@example.com/a.git
psql postgres://me:p@/§@db/shop
psql postgres://me@server:§@db/shop
redis-cli -u redis://:§@cache
psql -c "ALTER USER me PASSWORD '§'"
mysql -e "CREATE USER me IDENTIFIED BY '§'"
run "Server=db;Uid=me;Pwd=§;"
aws configure set aws_secret_access_key §
npm config set //registry.npmjs.org/:_authToken §
gh secret set NAME --body §
kubectl create secret generic a --from-literal=password=§
echo § | docker login --password-stdin
printf '%s' "§" | sudo -S true
docker login --password-stdin <<< §
python -c "os.environ['SECRET_KEY'] = '§'"
""".splitlines()
ORDINARY = [
    "git commit -m 'Redesign the task-runner so that keys pass through'",
    "git log --author me -- src/auth/token.py",
    "npm install @types/node keyv passport",
    "pwd && ls disk-usage asia",
    "ssh me@example.com -p 2222",
    "mkdir -p build && cp -a src build",
    "curl https://example.com:8443/health",
    "grep -rn password src | sort -k 2",
    "pytest tests/test_auth.py -k secret",
]


@pytest.mark.parametrize("command", WITH_A_PASSWORD)
def test_a_password_in_a_command_is_masked(command):
    clean = redact(command.replace("§", "hunter2hunter2"))
    assert "hunter" not in clean
    assert MASK in clean


@pytest.mark.parametrize(("kind", "token"), TOKENS, ids=[kind for kind, _ in TOKENS])
def test_a_token_is_found_and_masked(kind, token):
    for text in (f"one\n{token} two", f'one\n"{token}"', f"one\nx\\n{token}"):
        assert [(leak.kind, leak.line) for leak in find_leaks(text)] == [(kind, 2)]
        assert token[-60:][: 12 if kind == "private key" else None] not in redact(text)


def test_every_format_has_an_example():
    assert {kind for kind, _ in TOKENS} == {name for name, _, _ in TOKEN_FORMATS}


def test_random_tokens_are_not_taken_for_placeholders():
    assert len(find_leaks(" ".join("ghp_" + noise(36) for _ in range(2000)))) >= 1999


@pytest.mark.parametrize(
    "text",
    [
        "ghp_" + "x" * 36,
        "ghp_" + "0" * 36,
        "ghp_" + "ab" * 18,
        "ghp_1234567890" + "abcdefghijklmnopqrstuvwxyz",
        "AKIAIOSFODNN7EXAMPLE",
        "sk-ant-api03-your-key-goes-here-0001",
        "sk-proj-" + "REPLACE_WITH_YOUR_KEY_1",
        "sk-admin-panel-for-the-whole-team",
        "sk_test_" + noise(24),
        'if text.startswith("-----BEGIN RSA PRIVATE KEY-----"):',
        "-----BEGIN PRIVATE KEY-----\n...\n-----END PRIVATE KEY-----",
        "-----BEGIN PRIVATE KEY-----\n" + "A" * 64,
        "-----BEGIN PUBLIC KEY-----\n" + noise(64),
    ],
)
def test_a_placeholder_is_no_leak(text):
    assert find_leaks(text) == []


def test_ordinary_commands_stay_as_they_are_and_need_no_regular_expression():
    code = (
        "import sys; sys.path.insert(0, sys.argv[1]); "
        "from hookkit.secrets.redaction import redact; "
        "print([c for c in sys.argv[2:] if redact(c) != c or 're' in sys.modules])"
    )
    argv = [sys.executable, "-I", "-S", "-c", code, HOOK_SOURCES.parents[1], *ORDINARY]
    assert subprocess.run(argv, capture_output=True, text=True, check=True).stdout == "[]\n"


@pytest.mark.parametrize("padding", [390, 2370, 2390, 4380])
def test_an_excerpt_never_shows_the_start_of_a_token(padding):
    assert "ghp_" not in excerpt(f"password={'a' * padding} {TOKEN}", 400)
    assert "ghp_" not in excerpt(f"{'a' * padding} {TOKEN}", 400)


def test_a_key_is_masked_whole():
    assert redact(f"a {private_key()} b") == f"a {MASK}-----END RSA PRIVATE KEY----- b"


@pytest.mark.parametrize(
    "piece",
    ["a", " ", "-", '"', "\\", "://a:", "eyJaaaaaaaa-", 'echo "', " --pass", "key=\\", "mysql "],
)
def test_hostile_text_is_got_through(piece):
    """At this size, a pattern that is not linear would not finish."""
    text = 'password=" echo "' + piece * (60_000 // len(piece)) + f" {TOKEN}"
    found = [
        m for _, _, pattern in TOKEN_FORMATS + LIKELY_SECRETS for m in re.finditer(pattern, text)
    ]
    assert TOKEN in [match[1] for match in found]
