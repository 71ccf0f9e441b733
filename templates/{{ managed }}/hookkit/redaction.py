"""Finding secrets in text, and taking them out."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    # A name, lower-case texts of which one must be present, and a pattern whose group 1 is
    # the secret. The texts spare most calls the import of `re`.
    Format = tuple[str, tuple[str, ...], str]

MASK = "[redacted]"
_START = r"(?<![A-Za-z0-9_-])"
_VALUE = r"""("[^"\n]*"?|'[^'\n]*'?|[^\s"'&;|]+)"""
_SECRET_WORDS = (
    *("passw", "passphrase", "pass", "pwd", "secret", "token", "credential"),
    *("key", "auth", "dsn"),
)
_SECRET_NAME = (
    r"(?:passw(?:or)?d|passphrase|(?<![a-z])pass|(?<=[_-])pwd|secret|token|credentials?"
    r"|(?:api|access|private|secret|account|[_-])[_-]?key|(?<![a-z])auth|dsn)"
)

# Formats that are a secret wherever they appear.
TOKEN_FORMATS: tuple[Format, ...] = (
    (
        "private key",
        ("private key",),
        r"(-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----(?:[^-]|-(?!----))*)",
    ),
    ("AWS access key", ("akia", "asia"), _START + r"((?:AKIA|ASIA)[A-Z0-9]{16})\b"),
    (
        "GitHub token",
        ("ghp_", "gho_", "ghu_", "ghs_", "ghr_", "github_pat_"),
        r"(gh[pousr]_[A-Za-z0-9]{30,}|github_pat_\w{40,})",
    ),
    ("GitLab token", ("glpat-",), r"(glpat-[\w-]{20,})"),
    ("Anthropic key", ("sk-ant-",), r"(sk-ant-[\w-]{20,})"),
    (
        "OpenAI key",
        ("sk-",),
        _START + r"(sk-(?:(?:proj|svcacct|admin)-[\w-]{20,}|[A-Za-z0-9]{32,}))",
    ),
    ("Slack token", ("xox", "xapp-"), _START + r"((?:xox[abeprs]|xapp)-\d[A-Za-z0-9-]{15,})"),
    ("Slack webhook", ("hooks.slack.com",), r"hooks\.slack\.com/services/(T\w+/B\w+/\w{16,})"),
    ("Stripe key", ("k_live_",), _START + r"([sr]k_live_[A-Za-z0-9]{16,})"),
    ("Google API key", ("aiza",), _START + r"(AIza[\w-]{35})"),
    ("npm token", ("npm_",), _START + r"(npm_[A-Za-z0-9]{36})"),
    ("PyPI token", ("pypi-ag",), r"(pypi-Ag[\w-]{40,})"),
    ("Hugging Face token", ("hf_",), _START + r"(hf_[A-Za-z0-9]{34,})"),
    ("SendGrid key", ("sg.",), _START + r"(SG\.[\w-]{22}\.[\w-]{43})"),
    ("DigitalOcean token", ("_v1_",), r"(do[opr]_v1_[a-f0-9]{64})"),
)

# Places where a value is probably a secret. Good enough to mask, not to block on.
LIKELY_SECRETS: tuple[Format, ...] = (
    ("JSON web token", ("eyj",), _START + r"(eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*)"),
    ("test key", ("k_test_",), _START + r"([sr]k_test_[A-Za-z0-9]{16,})"),
    ("URL password", ("@",), r"://[^\s/:@]{0,200}:([^\s/]{1,500})@"),
    ("URL token", ("@",), r"://([\w-]{20,500})@"),
    ("signed URL", ("sig",), r"(?i)[?&](?:x-\w{1,10}-)?sig(?:nature)?=([^\s&\"']+)"),
    (
        "header",
        ("authorization", "cookie"),
        r"(?i)(?:authorization|cookie)[\"']?: *[\"']?(?:(?:bearer|basic|token) +)?([^\"'\n]+)",
    ),
    ("bearer token", ("bearer ",), r"(?i)bearer +([\w.~+/=-]{8,})"),
    (
        "named value",
        _SECRET_WORDS,
        rf"(?i){_SECRET_NAME}(?:[_-]\w{{0,30}})?(?:\\?[\"'])? ?[=:] ?\\?{_VALUE}",
    ),
    (
        "named argument",
        _SECRET_WORDS,
        rf"(?i)(?:\s--?[\w-]{{0,30}}?|\bset \S{{0,80}}?){_SECRET_NAME} +(?!-){_VALUE}",
    ),
    ("SQL password", ("password '", "identified "), r"(?i)(?:password|identified by) ('[^']*')"),
    ("user and password", ("curl",), r"\s(?:-u|--user)[ =]?[\"']?[^\s:]{0,200}:([^\s\"']+)"),
    ("-p password", ("mysql", "mariadb"), r"(?:mysql|mariadb)[^\n|;&]{0,300}?\s-p" + _VALUE),
    (
        "-p password",
        ("sshpass", " login", "mongo", "sqlcmd"),
        r"(?:sshpass| login|mongo|sqlcmd)[^\n|;&]{0,300}?\s-[pP] ?" + _VALUE,
    ),
    ("-a password", ("redis-cli",), r"redis-cli[^\n|;&]{0,300}?\s-a " + _VALUE),
    (
        "piped password",
        ("-stdin", "sudo -s", "--with-token"),
        rf"(?:echo|printf) (?:-n |'?%s'? )?{_VALUE} *\|",
    ),
)


def find_secrets(text: str, formats: tuple[Format, ...]) -> Iterator[tuple[str, int, int]]:
    """The name, start and end of each match."""
    lowered = text.lower()
    for name, triggers, pattern in formats:
        if any(trigger in lowered for trigger in triggers):
            import re

            for match in re.finditer(pattern, text):
                yield name, match.start(1), match.end(1)


def redact(text: str) -> str:
    found = find_secrets(text, TOKEN_FORMATS + LIKELY_SECRETS)
    pieces, position = [], 0
    for start, end in sorted((start, end) for _, start, end in found):
        if start >= position:
            pieces += [text[position:start], MASK]
        position = max(position, end)
    return "".join(pieces) + text[position:]


def excerpt(text: str, limit: int) -> str:
    """Redacted, then shortened: cutting first could leave half of a token unrecognised."""
    clean = redact(text[: limit + 2000])
    if len(clean) <= limit and len(text) <= limit + 2000:
        return clean
    return clean[: limit - 3] + "..."
