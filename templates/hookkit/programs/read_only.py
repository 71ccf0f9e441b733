"""The read-only programs, each with every option that is known to only read.

An option that is not listed proves nothing. That covers those that write (`sort -o`), run
something (`rg --pre`), follow symlinks (`grep -R`) or read a list of files, and their
abbreviations.
"""

from __future__ import annotations

from hookkit.core.call import Call
from hookkit.programs.plain_syntax import is_plain
from hookkit.shell import commands_of
from hookkit.shell.command import Command
from hookkit.shell.options import Options
from hookkit.shell.words import Word


class Usage:
    """`letters` and `longs` take no separate value. `valued` options take one.

    `operands` is: paths, text (never opened), search (a pattern, then paths), script (a
    program's text, then paths), one (a second would be written to), or none.
    """

    def __init__(
        self, letters: str = "", longs: str = "", valued: str = "", operands: str = "paths"
    ) -> None:
        self.letters = letters
        self.longs = longs
        self.valued = valued
        self.operands = operands

    def allows(self, option: str) -> bool:
        if option in self.valued.split():
            return True
        return option[2:] in self.longs.split() if option[1] == "-" else option[1] in self.letters

    def fits(self, args: list[Word]) -> bool:
        if any(len(arg) > 60 and arg[:1] == "-" and arg[:2] != "--" for arg in args):
            return False  # longer than the option reader follows
        options = Options(args, self.valued)
        most = {"none": 0, "one": 1}.get(self.operands, len(args))
        is_known = self.operands == "text" or all(self.allows(name) for name, _ in options.given)
        return is_known and len(options.operands) <= most


DIGITS = "0123456789"
_MATCHING = (
    "ignore-case line-number count word-regexp invert-match fixed-strings only-matching quiet color"
    " files-with-matches files-without-match no-filename with-filename"
)
_CONTEXT = "-e -m -A -B -C --regexp --max-count --after-context --before-context"
_GREP = Usage(
    "EFGPIHLabchilnoqrsvwxz" + DIGITS,
    f"{_MATCHING} recursive extended-regexp context",
    f"{_CONTEXT} --include --exclude --exclude-dir",
    "search",
)
_ENDS = Usage("qv" + DIGITS, "quiet", "-n -c --lines --bytes")

PROGRAMS = {
    "cat": Usage("AbEnsTv", "number"),
    "head": _ENDS,
    "tail": _ENDS,
    "nl": Usage("", "", "-b -w -s"),
    "wc": Usage("clLmw", "lines words bytes chars"),
    "ls": Usage("1AaCdFGghiklnopRrSstUuX", "all almost-all color human-readable"),
    "tree": Usage("adfFhis", "dirsfirst gitignore noreport", "-L -I -P"),
    "stat": Usage("t", "", "-c --format"),
    "file": Usage("bi", "brief mime mime-type"),
    "du": Usage("achkms", "summarize human-readable", "-d --max-depth"),
    "realpath": Usage(),
    "readlink": Usage("f"),
    "cd": Usage(operands="one"),
    "test": Usage("defs"),
    "cmp": Usage("ls"),
    "comm": Usage("123"),
    "diff": Usage("bBciquwy", "brief unified color", "-U"),
    "sort": Usage("bdfghnrsuV", "unique reverse numeric-sort", "-k -t"),
    "uniq": Usage("cdiu", "count", operands="one"),
    "cut": Usage("s", "", "-b -c -d -f"),
    "column": Usage("t", "", "-s"),
    **dict.fromkeys(("md5sum", "sha1sum", "sha256sum", "cksum", "tac", "rev"), Usage()),
    **dict.fromkeys(("grep", "egrep", "fgrep"), _GREP),
    "rg": Usage(
        "FHINPSUchilnoqsvwx",
        f"{_MATCHING} smart-case heading no-heading multiline files json",
        f"{_CONTEXT} --context -g --glob -t --type -T --type-not --max-depth",
        "search",
    ),
    "sed": Usage("nE", operands="script"),
    "jq": Usage("CMScejrs", "raw-output compact-output sort-keys slurp tab", operands="script"),
    "echo": Usage("neE-", operands="text"),
    "tr": Usage("cds", operands="text"),
    "which": Usage("a", operands="text"),
    **dict.fromkeys(("basename", "dirname"), Usage(operands="text")),
    **dict.fromkeys(("pwd", "true", "whoami"), Usage(operands="none")),
    "uname": Usage("amrs", operands="none"),
}

FIND_WORDS = "( ) ! -not -a -and -o -or -print -print0 -prune -empty -ls -quit".split()
FIND_TESTS = (
    "-name -iname -path -ipath -regex -type -maxdepth -mindepth -size -mtime -mmin -perm".split()
)

_CHANGES = (
    "stat shortstat numstat name-only name-status summary patch no-patch color no-color word-diff"
    " unified diff-filter ignore-all-space no-ext-diff"
)
_HISTORY = Usage(
    "pswiM" + DIGITS,
    f"{_CHANGES} oneline graph decorate all reverse follow merges no-merges first-parent count"
    " abbrev-commit format pretty date left-right",
    "-n -S -G --max-count --author --grep --since --until --after --before",
)
GIT_SUBCOMMANDS = {
    "status": Usage("sbu", "short branch porcelain ignored untracked-files"),
    "diff": Usage("pwbMU" + DIGITS, f"{_CHANGES} cached staged check quiet exit-code merge-base"),
    **dict.fromkeys(("log", "show", "rev-list", "stash list"), _HISTORY),
    "shortlog": Usage("sne", "all no-merges"),
    "blame": Usage("welsMC", "porcelain date", "-L"),
    "grep": Usage("EFIPchilnoqvw", _MATCHING, _CONTEXT, "search"),
    "ls-files": Usage("cdmosz", "cached modified others deleted exclude-standard"),
    "ls-tree": Usage("dlrt", "name-only"),
    "rev-parse": Usage("q", "abbrev-ref short verify show-toplevel git-dir is-inside-work-tree"),
    "merge-base": Usage("", "is-ancestor"),
    "describe": Usage("", "tags always long abbrev"),
    # With an operand, each of these would change something.
    "branch": Usage("arv", "all remotes list show-current merged no-merged sort", operands="none"),
    "tag": Usage("l", "list sort", operands="none"),
    "reflog": Usage(DIGITS, "oneline date", "-n", "none"),
    **dict.fromkeys(("remote", "worktree list"), Usage(operands="none")),
}


def changes_no_file(call: Call) -> bool:
    """Whether a shell call is proven to only read, wherever that is."""
    is_readable = call.tool.dialect == "sh" and is_plain(call.tool.command)
    commands = commands_of(call) if is_readable else []
    return bool(commands) and all(map(_changes_no_file, commands))


def _changes_no_file(command: Command) -> bool:
    name, args = command.name, command.args
    if any(operator != "<" and file != "/dev/null" for operator, file in command.redirects):
        return False
    if name == "find":
        return find_roots(args) is not None
    if name == "git":
        _, subcommand, args = split_git(args)
        usage = GIT_SUBCOMMANDS.get(subcommand)
    else:
        usage = PROGRAMS.get(name)
    if not usage or not usage.fits(args):
        return False
    if name == "sed":
        return sed_only_prints("".join(Options(args).operands[:1]))
    return usage.operands != "one" or not any(arg.glob for arg in args)


def sed_only_prints(script: str) -> bool:
    """Other scripts can write files and run commands."""
    return bool(script) and set(script) <= set("0123456789,;$pqd ")


def find_roots(args: list[Word]) -> list[Word] | None:
    """Where `find` looks. None unless it only lists."""
    start = next((at for at, arg in enumerate(args) if arg[:1] in "-(!"), len(args))
    expression = iter(args[start:])
    for word in expression:
        if word in FIND_TESTS:
            next(expression, None)
        elif word not in FIND_WORDS:
            return None
    return args[:start]


def split_git(args: list[Word]) -> tuple[list[Word], str, list[Word]]:
    """The folders of `-C`, the subcommand, and its arguments."""
    folders = []
    while args[:1] == ["--no-pager"] or (args[:1] == ["-C"] and len(args) > 1):
        if args[0] == "-C":
            folders.append(args[1])
        args = args[2:] if args[0] == "-C" else args[1:]
    length = 2 if " ".join(args[:2]) in GIT_SUBCOMMANDS else 1
    return folders, " ".join(args[:length]), args[length:]
