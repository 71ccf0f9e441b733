"""What grep and its kin look for, and which files they look in."""

from __future__ import annotations

from hookkit.programs.effect import Effect
from hookkit.shell.command import Command
from hookkit.shell.options import Options
from hookkit.shell.words import Word, is_known

_GREP_VALUED = (
    "-e --regexp -f --file -m --max-count -A -B -C -d -D --include --exclude --exclude-dir"
    " --after-context --before-context"
)
_RG_VALUED = (
    "-e --regexp -f --file -m --max-count -A -B -C --context -g --glob --iglob -t --type -T"
    " --type-not -r --replace -j -M --max-depth --color --sort"
)
_SHOWS_NO_LINES = (
    *("-l", "-L", "-c", "-q", "--count", "--quiet", "--silent", "--files", "--name-only"),
    *("--files-with-matches", "--files-without-match"),
)


class Search:
    included: tuple[str, ...] = ()
    excluded: tuple[str, ...] = ()
    skips_hidden = False
    skips_ignored = False
    ignores_case = False
    inverted = False

    def __init__(self, patterns: list[str], syntax: str) -> None:
        self.patterns = patterns
        self.syntax = syntax  # basic, extended or fixed

    def finds_in(self, text: str) -> bool:
        """Whether it would show a line of this text. When in doubt, it would."""
        if self.inverted or not self.patterns or not is_known("".join(self.patterns)):
            return True
        if self.ignores_case:
            text = text.lower()
        return any(self._pattern_is_in(pattern, text) for pattern in self.patterns)

    def _pattern_is_in(self, pattern: str, text: str) -> bool:
        if self.syntax == "fixed" or not set(pattern) & set("\\.*[]^$|+?(){}"):
            return (pattern.lower() if self.ignores_case else pattern) in text
        import re
        import warnings

        if self.syntax == "basic":  # there a backslash turns these on, not off
            pattern = re.sub(r"\\?[|+?(){}]", lambda m: m[0][1:] or "\\" + m[0], pattern)
        pattern = re.sub(r"\[:\w+:\]", r"\\w\\s", pattern).replace("\\<", "").replace("\\>", "")
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                flags = re.MULTILINE | (re.IGNORECASE if self.ignores_case else 0)
                return re.search(pattern, text, flags) is not None
        except (re.error, OverflowError):
            return True


def effects_of_search(command: Command, args: list[Word]) -> list[Effect]:
    is_grep = command.program.endswith("grep")
    options = Options(args, _GREP_VALUED if is_grep or command.program == "git" else _RG_VALUED)
    if options.has(*_SHOWS_NO_LINES):
        return []
    files, patterns = options.operands, options.values("-e", "--regexp")
    if not patterns and not options.has("-f", "--file"):
        patterns, files = files[:1], files[1:]
    if options.has("-o") and patterns and all(_shows_names_only(p) for p in patterns):
        return []
    recursive = not is_grep or options.has("-r", "-R", "--recursive", "--dereference-recursive")
    if not files and recursive and (is_grep or not command.stdin):
        files = [Word(".")]
    effects = [Effect("search", file, command, recursive) for file in files]
    search = _search(command.program, options, patterns)
    for effect in effects:
        effect.search = search
    return effects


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
        unrestricted = sum(name in ("-u", "--unrestricted") for name, _ in options.given)
        shows_hidden = unrestricted > (program == "rg") or options.has("--hidden", "-.")
        search.skips_hidden = program != "git" and not shows_hidden
        search.skips_ignored = not unrestricted and not options.has("--no-ignore", "--no-index")
    return search
