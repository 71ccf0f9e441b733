"""What reading a command line gives: simple commands with expanded words."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    Variables = dict[str, tuple["Word", ...]]

# Stand for text that only running the command would tell. They are private-use characters.
UNKNOWN = "\ue000"  # may be empty
SOMETHING = "\ue001"  # is not empty
MAX_VARIABLES = 1000


def is_known(text: str) -> bool:
    return UNKNOWN not in text and SOMETHING not in text


def shown(text: str) -> str:
    return text.replace(UNKNOWN, "<unknown>").replace(SOMETHING, "<unknown>")


class Glob:
    """How a word's wildcards select files. `find` selects more freely than a shell does."""

    def __init__(
        self, *, hidden: bool = False, excluded: tuple[str, ...] = (), kind: str = ""
    ) -> None:
        self.hidden = hidden
        self.excluded = excluded  # patterns of names and paths
        self.kind = kind  # "f" for files only, "d" for folders only


SHELL_GLOB = Glob()


class Word(str):
    glob: Glob | None = None
    sources: tuple[Command, ...] = ()  # the commands whose output is in it

    @property
    def known(self) -> bool:
        return is_known(self)

    def reworded(self, text: str) -> Word:
        """Other text with the same origin."""
        word = Word(text)
        word.glob, word.sources = self.glob, self.sources
        return word


def joined(words: Iterable[Word], separator: str = " ") -> Word:
    pieces = list(words)
    whole = Word(separator.join(pieces))
    whole.glob = next((word.glob for word in pieces if word.glob), None)
    whole.sources = tuple({source: None for word in pieces for source in word.sources})
    return whole


class State:
    """One way that the shell may be at some point. Never changed once it is in use.

    Besides variables, `variables` holds facts under names that no variable can have:
    `-e` and `-u` for options, `+NAME` for exports, `!PATH` for a file tested as missing, and
    `>` for the links made so far, each followed by its target.
    """

    def __init__(self, folder: str, variables: Variables, folder_if_cd_failed: str = "") -> None:
        self.folder = folder
        self.variables = variables
        self.folder_if_cd_failed = folder_if_cd_failed

    def through_new_links(self, path: str) -> str:
        """Where a path leads through links that are not on disk yet."""
        links = self.variables.get(">", ())
        for link, target in zip(links[-2::-2], links[::-2]):
            if path.startswith(link + "/"):
                path = target + path[len(link) :]
        return path

    def with_variables(self, changes: Variables) -> State:
        variables = self.variables
        if len(variables) >= MAX_VARIABLES:  # the oldest become unknown, which keeps time linear
            variables = dict(list(variables.items())[MAX_VARIABLES // 2 :])
        return State(self.folder, {**variables, **changes}, self.folder_if_cd_failed)


class Context:
    """What a command inherits from the constructs and the wrappers around it."""

    stdin: tuple[Command | Word, ...] = ()  # commands piped in, or the text of a here-document
    stdout: list[Command] | None = None  # gathers the commands whose output is captured
    wrappers: tuple[str, ...] = ()
    functions: tuple[str, ...] = ()  # the ones that are running
    background = False
    remote = False  # on another machine or in a container
    throwaway = False  # in a new container that has nothing mounted
    depth = 0
    text = ""  # set where a command has no source text of its own

    def __init__(self, dialect: str) -> None:
        self.dialect = dialect

    def but(self, **changes: object) -> Context:
        context = Context(self.dialect)
        context.__dict__.update(self.__dict__, **changes)
        return context


class Command:
    redirects: list[tuple[str, Word]] | tuple[()] = ()  # `<`, `>` or `>>`, and a file
    code: Word | None = None  # what a shell or an interpreter was given to run
    script: Word | None = None  # the file that it was given to run
    printed: list[Word] | None = None  # its output, once `outputs` has worked that out

    def __init__(self, argv: list[Word], text: str, state: State, context: Context) -> None:
        self.name = argv[0] if argv else Word("")
        self.program = program_name(self.name)
        self.args = argv[1:]
        self.text = text
        self.state = state
        self.context = context
        self.stdin = context.stdin
        self.wrappers = context.wrappers
        self.background = context.background
        self.remote = context.remote

    @property
    def cwd(self) -> str | None:
        return self.state.folder if is_known(self.state.folder) else None

    @property
    def env(self) -> dict[str, str]:
        """The variables that the command line sets for this command."""
        variables = self.state.variables
        exported = [name[1:] for name in variables if name.startswith("+")]
        return {name: " ".join(variables[name]) for name in exported if name in variables}

    def upstream(self, *, through_args: bool = True) -> Iterator[Command]:
        """Every command whose output reaches this one."""
        return sources_of([*self.stdin, *(self.args if through_args else ())])


def sources_of(inputs: Iterable[Command | Word]) -> Iterator[Command]:
    """The commands among these, the ones behind these words, and all that feeds them."""
    waiting, seen = list(inputs), set()
    while waiting:
        item = waiting.pop()
        if isinstance(item, Word):
            waiting += item.sources
        elif item not in seen:
            seen.add(item)
            yield item
            waiting += [*item.stdin, *item.args]


def program_name(word: str) -> str:
    name = word.replace("\\", "/").rpartition("/")[2].lower()
    return name[:-4] if name.endswith((".exe", ".cmd", ".bat")) else name


class Reading:
    def __init__(self) -> None:
        self.commands: list[Command] = []  # in running order; a wrapper comes before what it runs
        self.understood = True
