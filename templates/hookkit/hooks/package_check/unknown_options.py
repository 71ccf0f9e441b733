"""Keeps the value of an option that we do not know from being taken for a package.

The managers gain options with every release. So a long option is presumed to take a value,
unless it is known to take none. At worst one package goes unchecked, and no word is sent astray.
"""

from __future__ import annotations

from hookkit.shell.option_table import valued_options
from hookkit.shell.words import Word

_SWITCH_STARTS = ("--no-", "--save-", "--ignore-", "--prefer-")
_SWITCHES = frozenset(
    "--active --all --all-extras --all-groups --all-packages --allow-prereleases"
    " --analyze --ansi --audit --auto-dedupe --break-system-packages --bun --check-files"
    " --clear --compile --compile-bytecode --debug --deploy --dev"
    " --disable-pip-version-check --dry-run --editable --engine-strict --exact --fail-fast"
    " --fix-lockfile --flat --force --force-reinstall --foreground-scripts --frozen"
    " --frozen-lockfile --fund --global --gui-script --help --include-deps"
    " --include-workspace-root --install-links --isolated --json --legacy-peer-deps --lfs"
    " --lock --locked --lockfile-only --managed-python --module --native-tls --no"
    " --non-interactive --offline --only-deps --only-dev --only-missing --optional"
    " --package-lock --package-lock-only --parallel --path --peer --pre --prerelease"
    " --preview --prod --production --progress --pure-lockfile --quiet --raw --recursive"
    " --refresh --reinstall --require-hashes --require-virtualenv --save --script"
    " --shamefully-hoist --shell-mode --silent --site-packages --skip-lock --stream"
    " --strict --strict-peer-deps --system --system-certs --system-site-packages --tilde"
    " --trust --unconstrained --update-all --update-eager --update-reuse --upgrade"
    " --use-pep517 --user --verbose --version --workspace --workspace-root --workspaces"
    " --ws --yarn --yes".split()
)


def is_unknown(form: str, option: str) -> bool:
    is_switch = option in _SWITCHES or option.startswith(_SWITCH_STARTS)
    is_long = option.startswith("--") and option != "--"
    return is_long and not is_switch and option not in valued_options(form).split()


def with_values_attached(form: str, args: list[Word]) -> list[Word]:
    """Makes `--unknown word` into `--unknown=word`."""
    joined: list[Word] = []
    for word in args:
        last = joined[-1] if joined else ""
        if not word.startswith("-") and "=" not in last and is_unknown(form, last):
            joined[-1] = word.reworded(f"{last}={word}")
        else:
            joined.append(word)
    return joined
