"""What secrets look like. The log's redaction and the scans both use these.

A format has a name, a quick test of the lower-cased text, and a pattern whose group 1 is the
secret. The test spares ordinary text the import of `re`. Every pattern must take linear time.
"""

from __future__ import annotations

from hookkit.system.hints import Iterator

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    Test = Callable[[str], bool]
    Format = tuple[str, Test, str]

PRIVATE_KEY = "private key"  # pragma: allowlist secret
WEB_TOKEN, AUTHORIZATION = "JSON web token", "authorization header"
URL_PASSWORD = "URL password"  # pragma: allowlist secret
_SHORTEST_TOKEN = 20
_START = r"(?:(?<![A-Za-z0-9])|(?<=\\[nrt]))"
_QUOTED = r""""(?:[^"\\\n]|\\.){0,4000}"?|'[^'\n]{0,4000}'?"""
_VALUE = rf"""((?:{_QUOTED}|\\.|[^\s"'&;|\\])+)"""
_SECRET_WORDS = ("pass", "pw", "secret", "token", "credential", "key", "auth", "dsn")
_SECRET_ENDINGS = (*_SECRET_WORDS, "pwd", "password", "passwd", "passphrase", "credentials")
_SECRET_NAME = (
    r"(?:passw(?:or)?d|passphrase|(?<![a-z])pass|(?:store|key|ssh)pass|(?<=[_;-])pwd?|secret|token"
    r"|credentials?|(?:api|access|private|secret|account|[_-])[_-]?key|(?<![a-z])auth|dsn)"
)
_NAME_CHARACTERS = "abcdefghijklmnopqrstuvwxyz0123456789_-"  # pragma: allowlist secret


def _places(text: str, words: tuple[str, ...]) -> Iterator[int]:
    for word in words:
        place = -1
        while (place := text.find(word, place + 1)) >= 0:
            yield place


def _has(*words: str) -> Test:
    return lambda text: any(word in text for word in words)


def _has_both(words: tuple[str, ...], others: tuple[str, ...]) -> Test:
    return lambda text: _has(*words)(text) and _has(*others)(text)


def _has_long_word(*starts: str) -> Test:
    """Prefixes such as `sk-` also end ordinary words, and begin short ones."""

    def test(text: str) -> bool:
        return any(
            (not text[at - 1 : at].isalnum() or text[at - 2 : at - 1] == "\\")
            and len(word := text[at : at + _SHORTEST_TOKEN]) == _SHORTEST_TOKEN
            and word.replace("-", "0").replace("_", "0").replace(".", "0").isalnum()
            for at in _places(text, starts)
        )

    return test


def _names_a_value(text: str) -> bool:
    return any(
        text[at : at + 60].lstrip(_NAME_CHARACTERS).lstrip("\\\"'] ").startswith(("=", ":"))
        for at in _places(text, _SECRET_WORDS)
    )


def _names_an_argument(text: str) -> bool:
    for at in _places(text, _SECRET_WORDS):
        before = text[max(0, at - 100) : at].split(" ")
        is_name = before[-1].startswith("-") or before[-2:-1] in (["set"], ["setx"])
        if is_name and text[at : at + 20].partition(" ")[0] in _SECRET_ENDINGS:
            return True
    return False


def _has_login(text: str) -> bool:
    return "@" in text and any(
        "@" in (rest := text[at + 3 : at + 500].partition(" ")[0].partition("\n")[0])
        and (":" in (host := rest.partition("/")[0]) or "@" in host or rest[0] in "\\/")
        for at in _places(text, ("://", ":\\/"))
    )


def _has_parameter(text: str) -> bool:
    names = ("token=", "secret=", "password=", "signature=", "sig=", "key=")
    return any(
        text[max(0, at - 30) : at].rstrip(_NAME_CHARACTERS).endswith(("?", "&"))
        for at in _places(text, names if "?" in text else ())
    )


def _has_header(text: str) -> bool:
    """Code and prose name these headers far more often than they give one a value."""
    names = ("authorization", "x-api-key", "x-auth-token", "private-token", "bearer ")
    return any(
        "basic " in (line := text[at : at + 70].partition("\n")[0])
        or any(map(str.isdigit, line))
        or any(
            len(word) >= _SHORTEST_TOKEN and word.strip("\"',;").isalnum() for word in line.split()
        )
        for at in _places(text, names)
    )


def _token(name: str, starts: tuple[str, ...], pattern: str) -> Format:
    return name, _has_long_word(*starts), f"{_START}({pattern})"


def _option(programs: tuple[str, ...], options: tuple[str, ...], gap: str = " ") -> Format:
    """A password that follows one of these options of one of these programs."""
    test = _has_both(programs, tuple(f" {option.lower()}" for option in options))
    before = f"(?:{'|'.join(programs)})" + r"[^\n|;&]{0,300}?\s" + f"(?:{'|'.join(options)})"
    return "password option", test, before + gap + _VALUE


def _argument(words: str, between: str = "", gap: str = " +(?!-)") -> Format:
    """A secret that a command takes with no option before it."""
    return "secret argument", _has(words), words + between + gap + _VALUE


# Formats that are a secret wherever they appear.
TOKEN_FORMATS: tuple[Format, ...] = (
    (
        PRIVATE_KEY,
        _has("private key"),
        r"(-----BEGIN [A-Z0-9 ]{0,20}PRIVATE KEY(?: BLOCK)?-----[^-]*(?:-(?!----)[^-]*)*)",
    ),
    _token("AWS access key", ("akia", "asia"), r"(?:AKIA|ASIA)[A-Z0-9]{16}\b"),
    (
        "AWS secret key",
        _has("secret_access_key", "secretaccesskey"),
        r"(?i)secret_?access_?key[\"']? {0,9}[=: ] {0,9}[\"']?([a-z0-9/+]{40})(?![\w/+])",
    ),
    _token(
        "GitHub token",
        ("ghp_", "gho_", "ghu_", "ghs_", "ghr_", "github_pat_"),
        r"gh[pousr]_[A-Za-z0-9]{30,}|github_pat_\w{40,}",
    ),
    _token("GitLab token", ("glpat-", "glrt-", "gldt-"), r"gl(?:pat|rt|dt)-[\w-]{20,}"),
    _token("Anthropic key", ("sk-ant-",), r"sk-ant-[\w-]{20,}"),
    _token("OpenAI key", ("sk-",), r"sk-(?:(?:proj|svcacct|admin)-[\w-]{20,}|[A-Za-z0-9]{32,})"),
    _token("OpenRouter key", ("sk-or-",), r"sk-or-v1-[a-f0-9]{64}"),
    _token("Groq key", ("gsk_",), r"gsk_[A-Za-z0-9]{48,}"),
    _token("Slack token", ("xox", "xapp-"), r"(?:xox[abeprs]|xapp)-\d[A-Za-z0-9-]{15,}"),
    (
        "Slack webhook",
        _has("hooks.slack.com"),
        r"hooks\.slack\.com/services/(T\w+/B\w+/\w{16,})",
    ),
    (
        "Discord webhook",
        _has("/api/webhooks/"),
        r"discord(?:app)?\.com/api/webhooks/\d+/([\w-]{60,})",
    ),
    _token("Stripe key", ("sk_live_", "rk_live_"), r"[sr]k_live_[A-Za-z0-9]{16,}"),
    _token("Stripe webhook secret", ("whsec_",), r"whsec_[A-Za-z0-9+/]{32,}"),
    _token("Google API key", ("aiza",), r"AIza[\w-]{35}"),
    _token("Google OAuth secret", ("gocspx-", "ya29."), r"GOCSPX-[\w-]{28}|ya29\.[\w-]{50,}"),
    ("Azure storage key", _has("accountkey="), r"AccountKey=([A-Za-z0-9+/]{86}==)"),
    _token("npm token", ("npm_",), r"npm_[A-Za-z0-9]{36}"),
    _token("PyPI token", ("pypi-ag",), r"pypi-Ag[\w-]{40,}"),
    _token("RubyGems key", ("rubygems_",), r"rubygems_[a-f0-9]{48}"),
    ("Terraform Cloud token", _has(".atlasv1."), r"\.atlasv1\.([\w=-]{60,})"),
    _token("Databricks token", ("dapi",), r"dapi[a-f0-9]{32}\b"),
    _token("Sentry token", ("sntrys_", "sntryu_"), r"sntry[su]_[\w+/=]{60,}"),
    _token("Linear key", ("lin_api_",), r"lin_api_[A-Za-z0-9]{40}"),
    _token("xAI key", ("xai-",), r"xai-[A-Za-z0-9]{80}"),
    _token("Docker Hub token", ("dckr_pat_",), r"dckr_pat_[\w-]{27,}"),
    _token("Hugging Face token", ("hf_",), r"hf_[A-Za-z0-9]{34,}"),
    _token("SendGrid key", ("sg.",), r"SG\.[\w-]{22}\.[\w-]{43}"),
    _token("DigitalOcean token", ("dop_v1_", "doo_v1_", "dor_v1_"), r"do[opr]_v1_[a-f0-9]{64}"),
    _token("Shopify token", ("shpat_", "shpss_", "shpca_"), r"shp(?:at|ss|ca)_[a-f0-9]{32}"),
    _token("Vault token", ("hvs.",), r"hvs\.[\w-]{24,}"),
    _token("age key", ("age-secret-key-",), r"AGE-SECRET-KEY-1[A-Z0-9]{58}"),
)

# Places that hold a credential, unless the value there is a placeholder.
CREDENTIAL_FORMATS: tuple[Format, ...] = (
    (WEB_TOKEN, _has("eyj"), r"(?:(?<![\w-])|(?<=\\n))(eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*)"),
    _token("test key", ("sk_test_", "rk_test_"), r"[sr]k_test_[A-Za-z0-9]{16,}"),
    (
        URL_PASSWORD,
        _has_login,
        r":\\?/\\?/[^\s/:\"'<>,\[]{0,200}:(?!\d+[/?#,]|/)([^\s\"'<>`\\]{1,200}?)"
        r"@(?![^\s/\"',]{0,99}@)(?=[\w\[])",
    ),
    ("URL token", _has_login, r"https?://([\w-]{20,500})(?::|:x-oauth-basic)?@"),
    (
        "URL token",
        _has_parameter,
        r"(?i)[?&](?:[\w-]{0,20}(?:token|secret|password|signature|api_?key)|sig|key(?!=[\w.-]{0,99}/))="
        r"([\w%.~+/=-]{16,})",
    ),
    (
        AUTHORIZATION,
        _has_header,
        r"(?i)"
        + _START
        + r"(?:(?:authorization|x-api-key|x-auth-token|private-token)[\\\"'\]]{0,3} ?[:=,]"
        r"[ \\\"'\[]{0,9}"
        r"(?:[a-z]{3,9} )?|bearer )([\w.~+/-]{8,}=*)",
    ),
)

# Places where a value is probably a secret. Good enough for the log, not to block or hide on.
LIKELY_SECRETS: tuple[Format, ...] = (
    *CREDENTIAL_FORMATS,
    ("URL password", _has_both(("://",), ("@",)), r"://[^\s/:]{0,200}:((?!\d+/)[^\s]{1,200})@"),
    ("URL token", _has_both(("://",), ("@",)), r"(?:https?://|://(?=[\w-]{20}))([\w-]{1,500})@"),
    (
        "signed URL",
        _has("sig=", "signature=", "?key=", "&key="),
        r"(?i)[?&](?:x-\w{1,10}-)?(?:sig|signature|key)=([^\s&\"']+)",
    ),
    (
        "header",
        _has("authorization", "cookie"),
        r"(?i)(?:authorization|cookie)[\"']? ?[:=] {0,9}[\"']?"
        r"(?:(?:bearer|basic|token) )?([^\"'\n]+)",
    ),
    ("bearer token", _has("bearer "), r"(?i)bearer +([\w.~+/=-]{8,})"),
    (
        "named value",
        _names_a_value,
        f"(?i){_SECRET_NAME}"
        + r"(?:[_-]\w{0,30})?(?:\\?[\"']\]?)? {0,9}(?::=|=>|[=:]) {0,9}"
        + r'(\\"[^"\n]{0,4000}"|'
        + f"{_QUOTED}|{_VALUE[1:-1]})",
    ),
    (
        "named argument",
        _names_an_argument,
        r"(?i)(?:\s--?[\w-]{0,30}?|\bsetx? \S{0,80}?)" + _SECRET_NAME + " {1,9}(?!-)" + _VALUE,
    ),
    (
        "SQL password",
        _has("password '", 'password "', "identified "),
        r"""(?i)(?:password|identified (?:with \w+ )?by) ('[^'\n]*'|"[^"\n]*")""",
    ),
    (
        "user and password",
        _has_both(("curl", "http"), (" -u", " --user", " --proxy-user", " -a ")),
        r"\s(?:-[uUa]|--(?:proxy-)?user)[ =]?[\"']?[^\s:]{0,200}:(?!//)([^\s\"']+)",
    ),
    _option(("mysql", "mariadb", "7z"), ("-p",), gap=""),
    _option(("sshpass", " login", "mongo"), ("-p",), gap=" ?"),
    _option(("sqlcmd", "zip"), ("-P",), gap=" ?"),
    _option(("redis-cli",), ("-a",)),
    (
        "literal secret",
        _has("--from-literal"),
        r"--from-literal[= ][\"']?[^\s=]{1,200}=" + _VALUE,
    ),
    (
        "htpasswd",
        _has("htpasswd "),
        r"htpasswd -\w{0,9}b\w{0,9} (?:\S{1,300} ){1,2}" + _VALUE,
    ),
    _argument("vault login", r"(?: +-\S+){0,9}"),
    _argument("authtoken"),
    _argument("secrets set", r"(?: +-\S+ +\S+){0,9} +" + f"(?:{_QUOTED}|[^\\s=]+)"),
    _argument("secrets set", r"(?: +-\S+ +\S+){0,9} +[^\s=]+", gap="="),
    _argument("operator unseal"),
    _argument("cargo login"),
    _option(("ldap", "add-generic-password"), ("-w",)),
    _option(("curl",), ("-b", "--cookie")),
    _option(("secret set", "secret-value", "create-secret"), ("-b", "--body", "--secret-string")),
    _option(("openssl",), ("-k", "-passin", "-passout")),
    _option(("ssh-keygen",), ("-N", "-P")),
    (
        "piped password",
        _has("-stdin", "sudo -s", "--with-token", "chpasswd", "secret set"),
        r"""(?:echo|printf) (?:-n |["']?%s["']? )?("[^"\n]*"|'[^'\n]*'|[^\s|]+) {0,9}\|""",
    ),
    (
        "password on stdin",
        _has_both(("-stdin", "sudo -s", "--with-token", "chpasswd"), ("<<<",)),
        rf"<<< ?{_VALUE}",
    ),
)
