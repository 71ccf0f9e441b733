"""The variables that are kept from tools: hooks start tests that nobody has approved."""

from __future__ import annotations

import os

from hookkit.secrets.entries import secrets_inside
from hookkit.secrets.formats import TOKEN_FORMATS
from hookkit.secrets.redaction import find_secrets
from hookkit.secrets.values import is_telling, looks_random, words_of
from hookkit.system.hints import Sequence
from hookkit.system.wildcards import any_name_matches

_ALWAYS_KEPT = ("PATH", "PWD", "HOME", "GIT_CONFIG_KEY_")
_CLIENTS = ("ANTHROPIC_", "OPENAI_")  # their headers and addresses can hold keys too
_LOGINS = frozenset("SSH_AUTH_SOCK GIT_ASKPASS SSH_ASKPASS SUDO_ASKPASS NETRC".split())
_POSTGRES = ("PGHOST", "PGPORT", "PGDATABASE", "PGUSER", "PGPASS", "PGSERVICE", "PGSSL", "PGURL")
_DATABASES = tuple(
    "database postgres mysql mariadb mongo redis valkey sqlite libsql mssql sqlserver oracle"
    " cockroach clickhouse cassandra couch neo4j elasticsearch opensearch influx dynamodb snowflake"
    " supabase turso memcache amqp rabbitmq jdbc odbc r2dbc datasource connectionstring".split()
)
_DATABASE_WORDS = frozenset("db dbs pg sql dsn dburl dburi dbhost dbname dbuser dbpass".split())
# Where a database's own programs and libraries are, which a build needs.
_INSTALLATION = frozenset(
    "home version lib libs include bin cflags ldflags config offline static prefix".split()
)
_SWITCHES = frozenset(("", "0", "1", "true", "false", "yes", "no", "on", "off"))


def withheld(passed_on: Sequence[str]) -> list[str]:
    """The names of those that hold credentials or point at a database, less the ones passed on."""
    names = [
        name
        for name, value in os.environ.items()
        if _is_sensitive(name, value) and not any_name_matches(passed_on, name)
    ]
    # Git refuses to start when one of the settings that it was promised is missing.
    breaks_git = any(name.startswith("GIT_CONFIG_VALUE_") for name in names)
    return [*names, "GIT_CONFIG_COUNT"] if breaks_git else names


def _is_sensitive(name: str, value: str) -> bool:
    if name.rstrip("0123456789") in _ALWAYS_KEPT or value.lower() in _SWITCHES:
        return False
    return (
        name.startswith(_CLIENTS)
        or _names_a_credential(name)
        or _names_a_database(name)
        or _is_a_database_address(value.lower())
        or _holds_a_credential(name, value)
    )


def _names_a_credential(name: str) -> bool:
    """Also the file that holds one, and the id that goes with a key."""
    subject = name.removesuffix("_FILE").removesuffix("_PATH").removesuffix("_ID")
    return name in _LOGINS or bool(is_telling(subject))


def _names_a_database(name: str) -> bool:
    words = words_of(name)
    is_named = any(word in _DATABASE_WORDS or word.startswith(_DATABASES) for word in words)
    is_named |= "connection string" in " ".join(words) or name.startswith(_POSTGRES)
    return is_named and _INSTALLATION.isdisjoint(words[-2:])


def _is_a_database_address(value: str) -> bool:
    scheme, has_scheme, _ = value.partition(":")
    fields = {field.partition("=")[0].strip() for field in value.split(";") if "=" in field}
    return (
        bool(has_scheme and scheme.startswith((*_DATABASES, "pgsql", "bolt")))
        or not fields.isdisjoint(("database", "data source", "initial catalog"))
        or any(sign in value for sign in ("dbname=", "@tcp("))
        or value.endswith((".sqlite", ".sqlite3"))
    )


def _holds_a_credential(name: str, value: str) -> bool:
    is_one_word = not any(separator in value for separator in "/\\ :")
    return (
        (is_one_word and is_telling(name) is None and looks_random(value, 20))
        or value.lower().startswith(("bearer ", "authorization:"))
        or any(secrets_inside(name, value))
        or any(find_secrets(value, TOKEN_FORMATS))
    )
