"""The options of grep and its kin: which files they look in, and what they show."""

from __future__ import annotations

from hookkit.programs.effect import Effect
from hookkit.programs.search import Search
from hookkit.shell.command import Command
from hookkit.shell.options import Options
from hookkit.shell.words import Word

_SHOWS_NO_LINES = (
    *("-l", "-c", "-q", "--count", "--quiet", "--silent", "--files", "--name-only"),
    *("--files-with-matches", "--files-without-match"),
)


def effects_of_search(command: Command, options: Options) -> list[Effect]:
    is_grep = command.program.endswith("grep")
    # For rg, -L follows links.
    if options.has(*_SHOWS_NO_LINES) or (options.has("-L") and command.program != "rg"):
        return []
    files, patterns = options.operands, options.values("-e", "--regexp")
    if not patterns and not options.has("-f", "--file"):
        patterns, files = files[:1], files[1:]
    if options.has("-o") and patterns and all(_shows_names_only(p) for p in patterns):
        return []
    recursive = not is_grep or options.has("-r", "-R", "--recursive", "--dereference-recursive")
    if not files and recursive and (is_grep or not command.stdin):
        files = [Word(".")]
    search = _search(command.program, options, patterns)
    return [Effect("search", file, command, recursive=recursive, search=search) for file in files]


def _shows_names_only(pattern: str) -> bool:
    """Such as `^[A-Z_]*=`, which stops before a variable's value."""
    start = pattern.startswith(("^[A-Z", "^[^=]"))
    return start and "." not in pattern and pattern.rstrip("=*+\\").endswith("]")


def _search(program: str, options: Options, patterns: list[Word]) -> Search:
    is_basic = program in ("grep", "zgrep", "git") and not options.has("-E", "-P")
    is_fixed = program == "fgrep" or options.has("-F", "--fixed-strings")
    search = Search(list(patterns), "fixed" if is_fixed else "basic" if is_basic else "extended")
    search.ignores_case = options.has("-i", "--ignore-case", "-S") or program == "ag"
    search.inverted = options.has("-v", "--invert-match")
    globs = options.values("--include", "-g", "--glob", "--iglob")
    types = [f"*.{name}" for name in options.values("-t", "--type")]
    search.included = (*[glob for glob in globs if glob[:1] != "!"], *types)
    negated = [glob[1:] for glob in globs if glob[:1] == "!"]
    search.excluded = (*options.values("--exclude", "--exclude-dir"), *negated)
    if program in ("rg", "ag", "git"):
        unrestricted = options.count("-u", "--unrestricted")
        needed = 2 if program == "rg" else 1
        shows_hidden = unrestricted >= needed or options.has("--hidden", "-.")
        search.skips_hidden = program != "git" and not shows_hidden
        search.skips_ignored = not unrestricted and not options.has("--no-ignore", "--no-index")
    return search
