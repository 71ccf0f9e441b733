"""Whether a named value is a secret or an ordinary setting. Loads no `re`."""

from __future__ import annotations

ORDINARY, WEAK, STRONG = range(3)  # a weak secret is also a word that other text may use

_SHAPES = b" " * 48 + b"0" * 10 + b" " * 7 + b"A" * 26 + b" " * 6 + b"a" * 26 + b" " * 133
_TELLING_ENDS = (
    *("password", "passwd", "passphrase", "secret", "secrets", "token", "apikey", "accesskey"),
    *("secretkey", "privatekey", "credential", "credentials", "storepass", "sshpass"),
)
_TELLING_WORDS = frozenset("pass pw pwd key keys auth authorization salt pepper pat psk".split())
# A name with one of these after its telling word is about a secret, and holds none.
_DESCRIPTIONS = frozenset(
    "file path dir url uri endpoint host hostname domain port sock id ids sid name names user"
    " username email type kind mode method provider algorithm alg format header prefix suffix ttl"
    " timeout expiry expires expiration lifetime length size limit count version region arn scope"
    " scopes issuer audience enabled required helper store backend command cmd sha hash commit"
    " revision digest checksum fingerprint bucket project account tenant address alias".split()
)
_VARIANTS = frozenset(
    "prod production live staging dev test local old new base value data b ro rw v".split()
) | {""}
_PUBLIC = frozenset(
    "public publishable pub site cache sort partition primary foreign routing idempotency gpg"
    " object s3 ssh certificate cert".split()
)
_PLACEHOLDER_SIGNS = (
    *("your", "example", "placeholder", "changeme", "change-me", "change_me", "changethis"),
    *("changeit", "replace", "redacted", "xxxx", "****", "....", "todo", "dummy", "insert"),
    *("-here", "_here", "[hidden", "in-production", "in_production", "insecure"),
)
# Defaults are made of these, longest first.
_STOCK_WORDS = (
    "development elasticsearch minioadmin postgresql passphrase undefined localhost rabbitmq"
    " personal password"
    " postgres username disabled mariadb mongodb default testing elastic enabled passwd"
    " secret access bearer sample token admin guest mysql mongo redis local false super hello"
    " world unset empty root user pass test demo fake mock none null true some word auth oauth"
    " basic key api app dev jwt pwd foo bar baz the not set yes off my db no on x a"
)


def shape_of(text: str) -> bytes:
    """`a`, `A`, `0` or a space for each character."""
    return text.encode("ascii", "replace").translate(_SHAPES)


def looks_random(text: str, shortest: int = 8) -> bool:
    """Whether it has a run of letters and digits that nobody would choose as a name."""
    return any(is_random_run(run) for run in shape_of(text).split() if len(run) >= shortest)


def is_random_run(shape: bytes) -> bool:
    changes = sum(map(shape.count, (b"0a", b"0A", b"a0", b"A0")))
    humps, length = shape.count(b"aA"), len(shape)
    if changes >= 3:
        return (changes + humps) * 6 >= length
    return length >= 16 and changes + humps >= 4 and shape.count(b"A") * 7 > length * 2


def words_of(name: str) -> list[str]:
    """Of DB_PASSWORD, db.password or dbPassword."""
    if not name.isupper() and not name.islower():
        name = "".join(
            [f"_{c}" if c.isupper() and b.islower() else c for b, c in zip(f" {name}", name)]
        )
    for separator in "_-.:/":
        name = name.replace(separator, " ")
    return name.lower().split()


def is_telling(name: str) -> bool | None:
    """Whether the name says that its value is a secret. None if it says nothing."""
    words = words_of(name)
    for word in reversed(words):
        if word in _DESCRIPTIONS:
            return False
        if word.rstrip("0123456789").endswith(_TELLING_ENDS):
            return not ("public" in words and word.endswith(("token", "apikey")))
        if word in _TELLING_WORDS:
            is_private = "private" in words or "secret" in words
            is_private |= ("api" in words or "access" in words) and "public" not in words
            if is_private or not word.startswith("key") or _PUBLIC.isdisjoint(words):
                return True
            return False if "public" in words or "publishable" in words or "gpg" in words else None
    return None if _PUBLIC.isdisjoint(words) else False


def is_plainly_telling(name: str) -> bool:
    """As DB_PASSWORD_PROD is. PASSWORD_POLICY and a JSON field `key` may hold anything."""
    words = [word for word in words_of(name) if word.rstrip("0123456789") not in _VARIANTS]
    return name != "key" and bool(words and is_telling(words[-1]) and is_telling(name))


def strength(value: str) -> int:
    """Of a value that stands where a secret would."""
    lowered = value.lower()
    if len(value) < 4 or len(set(value)) < 3 or _is_reference(value):
        return ORDINARY
    if looks_random(value, 12) and "EXAMPLE" not in value:
        return STRONG
    is_phrase = len(set(value) & set("!@#$%^&*()+=")) < 3
    if _is_address(value) or (is_phrase and any(sign in lowered for sign in _PLACEHOLDER_SIGNS)):
        return ORDINARY
    if value.replace(".", "").isdigit():
        return ORDINARY if len(value) < 6 else WEAK if len(value) < 12 else STRONG
    if value in (lowered, value.upper(), value.capitalize()) or value.isalpha():
        for word in (*_STOCK_WORDS.split(), *"-_ .:@/"):
            lowered = lowered.replace(word, "")
        if not lowered or lowered.isdigit():
            return WEAK if lowered and value[-1].isdigit() and len(value) >= 8 else ORDINARY
    is_wordy = value.replace("-", "").replace("_", "").isalpha() and value[1:].islower()
    return WEAK if len(value) < (12 if is_wordy else 7) else STRONG


def _is_reference(value: str) -> bool:
    """To a variable or a vault, or a gap in a template."""
    if value[0] == "$" and value[1:].replace("_", "").isalnum():
        return value.isupper() or not any(map(str.isdigit, value))
    is_gap = value[0] + value[-1] in ("<>", "[]", "{}", "%%", "``") or value.startswith("%(")
    is_gap &= sum(map(str.isdigit, value)) < 2
    return is_gap or "${" in value or "#{" in value or value.startswith(("$(", "ENC[", "arn:"))


def _is_address(value: str) -> bool:
    is_path = value.startswith(("/", "./", "../", "~/")) or value[1:3] in (":\\", ":/")
    end = value.rpartition(".")[2].partition(":")[0] if "." in value else ""
    ends = ("com", "net", "org", "io", "dev", "local", "internal", "json", "pem", "key", "txt")
    return is_path or "://" in value or end in ends


def basic_password(encoded: str) -> str:
    """The password in the base64 of `user:password`, or ""."""
    import binascii

    try:
        login = binascii.a2b_base64(encoded).decode()
    except ValueError:
        return ""
    return login.partition(":")[2] if login.isprintable() else ""
