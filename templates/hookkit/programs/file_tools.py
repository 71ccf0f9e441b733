"""What an agent's file tools do, as the same effects that commands have."""

from __future__ import annotations

from hookkit.core.call import Call
from hookkit.core.tool_use import LIST, Query
from hookkit.programs.effect import Effect
from hookkit.shell.command import Command, Context, State
from hookkit.shell.words import Word
from hookkit.system import paths
from hookkit.system.hints import Iterator


def effects_of_file_tool(call: Call) -> Iterator[Effect]:
    tool, state = call.tool, State(paths.absolute(call.cwd, "/"), {})
    for file in () if tool.kind == LIST else tool.files:
        path = paths.home_folder() + file.path[1:] if file.path.startswith("~/") else file.path
        command = Command([Word(tool.name)], f"{tool.name} {file.path}", state, Context("tool"))
        effect = Effect(file.action, Word(path), command)
        if tool.query:
            _describe_search(effect, tool.query)
        yield effect


def _describe_search(effect: Effect, query: Query) -> None:
    from hookkit.programs.search import Search
    from hookkit.shell.braces import expand_braces
    from hookkit.shell.syntax import Part

    effect.recursive = query.shows_lines
    effect.search = search = Search([query.pattern], "extended")
    search.ignores_case = query.ignores_case
    globs = [
        name
        for glob in query.globs
        for variant in expand_braces([Part("text", glob, False)])
        for name in "".join([part.text for part in variant]).split(",")
    ]
    search.included = tuple(glob for glob in globs if glob[:1] != "!")
    search.excluded = tuple(glob[1:] for glob in globs if glob[:1] == "!")
