"""What the audit looks for in each language.

Patterns are matched against code whose comments and strings have been blanked out, with a `#`
left where each comment was and the quotes left where each string was.
"""

from __future__ import annotations

import re
from typing import NamedTuple

_NEVER = "(?!)"
_C_COMMENT = r"//[^\n]*|/\*(?s:.*?)(?:\*/|\Z)"
_HASH_COMMENT = r"#[^\n]*"
_DOUBLE = r'"(?:[^"\\\n]|\\[\s\S])*"?'
_SINGLE = r"'(?:[^'\\\n]|\\[\s\S])*'?"
_CHARACTER = r"'(?:[^'\\\n]|\\[^\n]{1,9}?)'"
_TRIPLE_DOUBLE = r'"""(?:[^\\]|\\[\s\S])*?(?:"""|\Z)'
_TRIPLE_SINGLE = _TRIPLE_DOUBLE.replace('"', "'")
_TEMPLATE = r"`(?:[^`\\$]|\\[\s\S]|\$\{(?:[^{}`]|`[^`]{0,500}`|\{[^{}]{0,200}}){0,500}}|\$)*`?"
_REGEX_LITERAL = (
    r"(?:(?<=[(,=:!&|?\[])|(?<=[,=:&|?>] )|(?<=return ))"
    r"/(?![*/>])(?:[^/\\\n\[]|\\.|\[(?:[^\]\\\n]|\\.){0,200}]){1,500}/"
)
_HEREDOC = r"""<<[~-]?['"]?(?P<tag>[A-Z][A-Z_\d]*)\b(?s:.*?)(?:\n[ \t]*(?P=tag)(?=\n)|\Z)"""
# Naming the error `ignored` says as much as a comment does.
_EMPTY_CATCH = (
    r"\bcatch\s*(?:\((?![^()]{0,200}\b(?:ignored?|expected|_)\b)[^()]{0,200}\)\s*)?\{\s*}"
)


class Language(NamedTuple):
    blocks: str  # a function's form: "indent", "end", "braces", or braces and a "keyword"
    comment: str
    strings: tuple[str, ...]
    debugger: str = _NEVER
    swallowed: str = _EMPTY_CATCH
    env_read: str = _NEVER
    handler: str = _NEVER  # matches the header of a request handler, with its decorators
    test: str = _NEVER  # matches the header of a test that stands beside the code

    def blank_out(self, text: str) -> str:
        """Line numbers stay as they are."""

        def blank(found: re.Match[str]) -> str:
            return ("#" if found[1] else '""') + "\n" * found[0].count("\n")

        return re.sub(f"({self.comment})|{'|'.join(self.strings)}", blank, text)


PYTHON = Language(
    "indent",
    _HASH_COMMENT,
    (_TRIPLE_DOUBLE, _TRIPLE_SINGLE, _DOUBLE, _SINGLE),
    debugger=r"(?<![\w.])(?<!def )breakpoint\(\)|\b(?:i?pdb|pudb)(?:\"\"\))?"
    r"\.(?:set_trace|post_mortem)\(",
    # Passing over one named kind of error is ordinary Python.
    swallowed=r"\bexcept(?: \(?(?:[\w.]+, ){0,9}(?:Base)?Exception(?:, [\w.]+){0,9}\)?"
    r"(?: as \w+)?)?:\s*(?:pass|continue|\.\.\.)[ \t]*$",
    env_read=r"(?:\bos\.|(?<![\w.]))(?:getenv\(|environ(?:\.get\(|\[\S*](?! ?=[^=])))",
    handler=r"@[\w.]+\.(?:route|get|post|put|patch|delete|websocket|api_route)\(|@api_view"
    r"|^(?:async )?def \w+\(\s*request\b|def (?:get|post|put|patch|delete)\(\s*self,\s*request\b"
    r"|def do_(?:GET|POST|PUT|DELETE)\(",
)
JAVASCRIPT = Language(
    "braces",
    _C_COMMENT,
    (_DOUBLE, _SINGLE, _TEMPLATE, _REGEX_LITERAL),
    debugger=r"(?:^|[;{)])[ \t]*debugger[ \t]*(?:[;}#]|$)",
    swallowed=_EMPTY_CATCH
    + r"|\.catch\(\s*(?:(?:\([\w: ]*\)|\w+)\s*=>|function ?\(\w*\))\s*\{\s*}\s*\)(?![^\n]{0,9}#)",
    # Bundlers write NODE_ENV and public variables into the code.
    env_read=r"\bprocess\.env\b(?!\.(?:NODE_ENV|NEXT_PUBLIC_|NEXT_RUNTIME)|\.\w+ ?=[^=])"
    r"|\b(?:Deno|Bun)\.env\b",
    handler=r"\(\s*(?:\w+[^(),]{0,40},\s*)?_?req(?:uest)?\b[^()]{0,200},\s*_?(?:res|response|reply)\b"
    r"|\bfunction (?:GET|POST|PUT|PATCH|DELETE)\(|\bconst (?:GET|POST|PUT|PATCH|DELETE)\b"
    r"|@(?:Get|Post|Put|Patch|Delete)\("
    r"|\b(?:app|router|server|fastify)\.(?:get|post|put|patch|delete|all)\(\s*\"\",",
)
GO = Language(
    "keyword",
    _C_COMMENT,
    (_DOUBLE, _CHARACTER, r"`[^`]*`?"),
    debugger=r"\bruntime\.Breakpoint\(\)",
    swallowed=r"\b\w*[eE]rr != nil \{\s*}(?! else)|^[ \t]*_ = err[ \t]*$",
    env_read=r"\bos\.(?:Getenv|LookupEnv)\(",
    handler=r"\w http\.ResponseWriter,\s*\w+ \*http\.Request|\w (?:\*gin\.Context|echo\.Context)"
    r"|\w \*fiber\.Ctx",
)
RUST = Language(
    "keyword",
    _C_COMMENT,
    (r'\bb?r(?P<fence>#*)"(?s:.*?)(?:"(?P=fence)|\Z)', r'"(?:[^"\\]|\\[\s\S])*"?', _CHARACTER),
    debugger=r"\bdbg!\(",
    swallowed=r"\bif let Err\(_\w*\) = [^{};]{1,200}\{\s*}(?! else)",
    env_read=r"\benv::var(?:_os)?\(",
    handler=r"#\[(?:get|post|put|patch|delete)\(|\b(?:State|Json|Path|Query|Form)\(\w+\):"
    r"|-> (?:impl (?:IntoResponse|Responder)|HttpResponse)\b",
    test=r"#\[(?:\w+::)?(?:test|bench|rstest)\b",
)
JAVA = Language(
    "braces",
    _C_COMMENT,
    (_TRIPLE_DOUBLE, _DOUBLE, _CHARACTER),
    env_read=r"\bSystem\.getenv\(",
    handler=r"@(?:Get|Post|Put|Patch|Delete|Request)Mapping|@(?:GET|POST)\b|HttpServletResponse",
)
KOTLIN = JAVA._replace(blocks="keyword")
CSHARP = Language(
    "braces",
    _C_COMMENT,
    (_TRIPLE_DOUBLE, r'@"[^"]*"?', _DOUBLE, _CHARACTER),
    debugger=r"\bDebugger\.(?:Break|Launch)\(",
    env_read=r"\bEnvironment\.GetEnvironmentVariable\(",
    handler=r"\[Http(?:Get|Post|Put|Patch|Delete)\b",
)
PHP = Language(
    "keyword",
    rf"{_C_COMMENT}|#(?!\[)[^\n]*",
    (_DOUBLE, _SINGLE),
    debugger=r"(?<![\w>:$])(?<!function )(?:dd|var_dump|xdebug_break)\(",
    env_read=r"(?<![\w>:$])(?:get)?env\(|\$_ENV\b",
    handler=r"\bRequest \$request\b|#\[Route\(",
)
RUBY = Language(
    "end",
    rf"{_HASH_COMMENT}|(?<![^\n])=begin\b(?s:.*?)(?:\n=end|\Z)",
    (_HEREDOC, _DOUBLE, _SINGLE),
    debugger=r"\bbinding\.(?:pry|irb|break)\b|^[ \t]*(?:byebug|debugger)[ \t]*$",
    swallowed=r"\brescue(?: (?:StandardError|Exception))?(?: => \w+)?[ \t]*\n\s*end\b",
    env_read=r"\bENV(?:\.fetch\b|\[\S*](?! ?=[^=]))",
    handler=r'^class [\w:]+Controller\b|^(?:get|post|put|patch|delete)[ (]""',
)

BY_SUFFIX = {
    **dict.fromkeys(("js", "jsx", "mjs", "cjs", "ts", "tsx", "mts", "cts"), JAVASCRIPT),
    "py": PYTHON,
    "go": GO,
    "rs": RUST,
    "java": JAVA,
    "kt": KOTLIN,
    "cs": CSHARP,
    "php": PHP,
    "rb": RUBY,
}
