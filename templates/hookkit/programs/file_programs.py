"""What well-known programs do to the paths that they are given."""

from __future__ import annotations

from hookkit.programs.effect import Effect
from hookkit.shell.git_call import GitCall
from hookkit.shell.options import Options
from hookkit.shell.words import UNKNOWN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookkit.shell.command import Command
    from hookkit.shell.words import Word

# A program that does one thing to each operand: the action, and the options that take a value.
_PLAIN = {
    **dict.fromkeys(
        "cat tac nl less more most bat batcat view xxd od hexdump hd strings base64 base32 rev"
        " fold fmt pr paste join comm uniq column expand sdiff colordiff delta zcat bzcat"
        " xzcat vi vim nvim nano emacs code open xdg-open iconv envsubst json.tool".split(),
        ("read", ""),
    ),
    **dict.fromkeys(("head", "tail"), ("read", "-n -c")),
    "sort": ("read", "-k -t -o"),
    **dict.fromkeys(("source", "."), ("load", "")),
    **dict.fromkeys(("unlink", "srm"), ("delete", "")),
    "shred": ("delete", "-n -s --iterations --size"),
    "truncate": ("write", "-s --size -r --reference"),
    "sponge": ("write", ""),
    "touch": ("create", "-d -r -t"),
    "mkdir": ("create", "-m"),
}
_DELETE_TREES = ("rimraf", "del-cli", "del", "premove", "trash", "trash-put", "trash-cli")
_SEARCHERS = ("grep", "egrep", "fgrep", "zgrep", "rg", "ag", "ack", "ugrep")
_TRANSFERS = "cp mv install ln rsync scp tar zip 7z gzip dd curl wget robocopy".split()
# A program whose first operand is a script: the options that take a value.
_SCRIPTED = {
    **dict.fromkeys(("sed", "gsed"), "-e -f --expression --file"),
    **dict.fromkeys(("awk", "gawk", "mawk"), "-F -v -f"),
    **dict.fromkeys(("jq", "yq"), "-f --from-file --indent"),
    **dict.fromkeys(("perl", "ruby"), "-e -E -I -M"),
}
_GIT_SHOWS = ("show", "diff", "blame", "cat-file", "log")


def effects_of_program(command: Command) -> list[Effect]:
    program = command.program
    if program in _PLAIN:
        action, valued = _PLAIN[program]
        return _each(action, Options(command.args, valued).operands, command)
    if program in _SEARCHERS:
        from hookkit.programs.search import effects_of_search

        return effects_of_search(command, command.args)
    if program in _TRANSFERS:
        from hookkit.programs.transfers import effects_of_transfer

        return effects_of_transfer(command)
    if program in _SCRIPTED:
        return _scripted(command)
    if program in _DELETE_TREES:
        return _each("delete", Options(command.args).operands, command, recursive=True)
    return _SPECIAL[program](command) if program in _SPECIAL else []


def _each(
    action: str, words: list[Word], command: Command, *, recursive: bool = False, other: str = ""
) -> list[Effect]:
    return [Effect(action, word, command, recursive, other) for word in words if word.strip("-")]


def _rm(command: Command) -> list[Effect]:
    options = Options(command.args)
    recursive = options.has("-r", "-R") or options.has_start_of("--recursive", "--r")
    operands = [] if options.has("--help", "--version") else options.operands
    return _each("delete", operands, command, recursive=recursive)


def _tee(command: Command) -> list[Effect]:
    options = Options(command.args)
    return _each("edit" if options.has("-a", "--append") else "write", options.operands, command)


def _diff(command: Command) -> list[Effect]:
    options = Options(command.args)
    return [] if options.has("-q", "--brief") else _each("read", options.operands, command)


def _ssh_keygen(command: Command) -> list[Effect]:
    options = Options(command.args, "-f -t -b -N -C")
    makes_key = not options.has("-l", "-y", "-e", "-p", "-F", "-R", "-Y", "-L")
    return _each("write", options.values("-f") * makes_key, command, other="a new key")


def _cut(command: Command) -> list[Effect]:
    options = Options(command.args, "-d -f -c -b")
    shows_names_only = (options.value("-d"), options.value("-f")) == ("=", "1")
    return [] if shows_names_only else _each("read", options.operands, command)


def _chmod(command: Command) -> list[Effect]:
    # A mode such as -x looks like an option.
    modes = [
        arg for arg in command.args if arg[:1] == "-" and not arg.strip("-rwxX") and arg[1:2] != "-"
    ]
    options = Options([arg for arg in command.args if arg not in modes])
    operands = [*modes[:1], *options.operands]
    recursive = options.has("-R") or options.has_start_of("--recursive", "--rec")
    if options.has("--reference") or not operands:
        return _each("chmod", operands, command, recursive=recursive)
    return _each("chmod", operands[1:], command, recursive=recursive, other=operands[0])


def _scripted(command: Command) -> list[Effect]:
    options = Options(command.args, _SCRIPTED[command.program])
    has_script = options.has("-e", "-f", "--expression", "--file", "--from-file")
    files = options.operands[not has_script :]
    if command.program in ("perl", "ruby") and not options.has("-n", "-p"):
        return []
    if command.program in ("jq", "yq"):
        # `--arg NAME VALUE` leaves two operands before the filter.
        files = files[2 * sum(name in ("--arg", "--argjson") for name, _ in options.given) :]
    in_place = options.has("-i", "--in-place", "--inplace")
    script = "".join(options.operands[: not has_script]).replace(" ", "")
    prints_names = options.value("-F") == "=" and script.endswith("{print$1}")
    masks_values = script.startswith("s/=.*/") and script.count("/") == 3 and "&" not in script
    if not in_place and (prints_names or masks_values):
        return []
    return _each("edit" if in_place else "read", files, command)


def _openssl(command: Command) -> list[Effect]:
    options = Options(command.args, "-in -out -keyout")
    prints_keys = command.args[:1] in (["rsa"], ["pkey"], ["ec"], ["base64"], ["enc"], ["pkcs12"])
    shown = options.values("-in") if prints_keys and "-pubout" not in command.args else []
    shown = [] if "-noout" in command.args and "-text" not in command.args else shown
    return _each("read", shown, command)


def _git(command: Command) -> list[Effect]:
    call = GitCall(command)
    options, subcommand = call.options, call.subcommand
    if subcommand == "grep":
        from hookkit.programs.search import effects_of_search

        return effects_of_search(command, call.args)
    prefix = "" if call.folder == command.state.folder else f"{call.folder}/"
    words = [
        operand.reworded(prefix * (operand[:1] != "/") + operand.rpartition(":")[2])
        for operand in options.operands
        if not operand.startswith((":!", ":^", ":(exclude"))
    ]
    if subcommand in _GIT_SHOWS:
        names_only = options.has("--stat", "--name-only", "--name-status", "--quiet", "--numstat")
        is_quiet = names_only or (subcommand == "log" and not options.has("-p", "--patch"))
        return [] if is_quiet else _each("read", words, command)
    if (subcommand == "checkout" and options.dashes_at) or options.has("--source"):
        return _each("edit", words[options.dashes_at or 0 :], command)
    if subcommand == "add":
        return _each("copy", words, command)
    if subcommand in ("rm", "mv") and not options.has("--cached", "-n", "--dry-run"):
        return _each("move", words[:-1] if subcommand == "mv" else words, command)
    return []


def _variables(command: Command) -> list[Effect]:
    if command.program in ("echo", "printf"):
        shows = any(UNKNOWN in arg and not arg.sources for arg in command.args)
    else:
        shows = command.program == "printenv" or command.args in ([], ["-p"])
    return [Effect("show-variables", command.name, command)] if shows else []


_SPECIAL = {
    **dict.fromkeys(("echo", "printf", "env", "printenv", "set", "export", "declare"), _variables),
    "rm": _rm,
    "tee": _tee,
    "cut": _cut,
    "diff": _diff,
    "ssh-keygen": _ssh_keygen,
    "openssl": _openssl,
    "git": _git,
    **dict.fromkeys(("chmod", "chown", "chgrp"), _chmod),
}
