"""Deleting or overwriting the only copy of something."""

from __future__ import annotations

import os

from hookkit.hooks.guard.rule import ASK, Pack, Rule
from hookkit.hooks.guard.surroundings import Surroundings
from hookkit.programs import effects_of
from hookkit.programs.effect import Effect
from hookkit.shell.words import Word
from hookkit.system import paths
from hookkit.system.folders import is_cache, is_disposable

PACK = Pack()
_DATABASES = (".db", ".sqlite", ".sqlite3", ".db3", ".duckdb", ".mdb", ".accdb", ".rdb", "-wal")


def _has_content(path: str) -> bool:
    return os.path.isfile(path) and os.path.getsize(path) > 0


@PACK.on_paths(
    "delete write",
    Rule(
        "originals.database-file",
        ASK,
        harm="This deletes or replaces a database file, whose data git does not have.",
        advice="Keep a copy under another name first, or use a new file.",
        instead="cp -n data/shop.db data/shop.db.before",
        sample="data/shop.db",
        stops=["rm data/shop.db", "cp /tmp/empty.db data/shop.db", "rm -f data/*.db"],
        passes=["rm -f data/missing.db", "cp data/shop.db /tmp/a.db && rm data/shop.db"],
    ),
)
def _database_file(effect: Effect, around: Surroundings) -> str | None:
    is_aimed = effect.path.lower().endswith(_DATABASES) or (
        effect.word.glob and ".db" in effect.word
    )
    if effect.command.remote:
        is_spare = (
            effect.command.context.throwaway or is_disposable(effect.path) or "test" in effect.path
        )
        return effect.path if is_aimed and not is_spare else None
    if not (is_aimed or effect.path.endswith((".sqlite*", ".sqlite3*"))):
        return None
    from hookkit.hooks.guard.only_copies import is_only_copy

    found = (path for path in effect.matches() if path.lower().endswith(_DATABASES))
    return next((p for p in found if _has_content(p) and is_only_copy(p, around)), None)


@PACK.on_paths(
    "delete",
    Rule(
        "originals.ignored-folder",
        ASK,
        harm="This deletes files that git ignores and no build makes, so they have no other copy.",
        advice="Look at what is there, and delete by name only what you made.",
        instead="ls -la data",
        sample="data",
        stops=["rm -rf data", "rm -rf data/*"],
        passes=["rm -rf build dist node_modules .venv"],
    ),
)
def _ignored_folder(effect: Effect, around: Surroundings) -> str | None:
    if effect.command.remote or not (effect.recursive or effect.word.glob):
        return None
    if not around.in_project(effect.path) or is_disposable(effect.path.removeprefix(around.root)):
        return None
    from hookkit.hooks.guard.only_copies import ignored_work_in

    return ignored_work_in(effect, around)


@PACK.on_paths(
    "write",
    Rule(
        "originals.overwrite-outside",
        ASK,
        harm="This replaces all of an existing file outside the project.",
        advice="Add to it or edit the part that should change, or write to a new name.",
        instead="ls -l ~/Documents/a.txt",
        sample="~/Documents/a.txt",
        stops=["echo 'alias g=git' > ~/.zshrc", "cp notes.txt ~/Documents/a.txt"],
        passes=["echo 'alias g=git' >> ~/.zshrc", "echo x > ~/Documents/new.txt", "ls > notes.txt"],
    ),
)
def _overwrite_outside(effect: Effect, around: Surroundings) -> str | None:
    if effect.command.remote or around.in_project(effect.path):
        return None
    replaced = [effect.path]
    if isinstance(effect.source, Word) and effect.source.glob:  # copied into a folder
        sources = Effect("copy", effect.source, effect.command).matches()
        replaced = [f"{paths.parent_of(effect.path)}/{paths.name_of(path)}" for path in sources]
    return next((p for p in replaced if _has_content(p) and _is_lost(p, effect, around)), None)


def _is_lost(path: str, effect: Effect, around: Surroundings) -> bool:
    if effect.command.program == "ln" and not effect.command.options.has("-f", "--force"):
        return False
    is_agents = path.startswith(f"{around.home}/.claude/") and path.endswith(".md")
    is_program = "/bin/" in effect.named_path or path.startswith(("/proc/", "/sys/"))
    if is_agents or is_program or any(map(is_cache, path.removeprefix(around.home).split("/"))):
        return False
    if effect.command.context.dialect == "tool" and paths.checkout_top(path):
        return False  # everyday work in a second checkout
    from hookkit.hooks.guard.only_copies import is_only_copy

    return is_only_copy(path, around)


@PACK.on_paths(
    "write",
    Rule(
        "originals.onto-itself",
        ASK,
        harm="The shell empties this file before the command reads it, so its content is lost.",
        advice="Write to another file, then move that into place.",
        instead="sort notes.txt > notes.new && mv notes.new notes.txt",
        stops=["sort notes.txt > notes.txt", "cat notes.txt | uniq | tee notes.txt"],
        passes=["sort -o notes.txt notes.txt", 'echo "$(sort notes.txt)" > notes.txt'],
    ),
)
def _onto_itself(effect: Effect, _: Surroundings) -> str | None:
    command = effect.command
    if command.program != "tee" and (">", effect.word) not in command.redirects:
        return None
    if not command.remote and not _has_content(effect.path):
        return None
    readers = [command, *command.upstream(through_args=False)]
    reads = (each for reader in readers for each in effects_of(reader) if reader.program != "git")
    is_read = any(
        each.action in ("read", "search") and effect.path in each.matches()
        for each in reads
        if "**" not in each.word
    )
    is_given = command.program not in ("echo", "printf", "tee", "git", "ls") and (
        effect.word in command.args and effect.word.known
    )
    return effect.path if is_read or is_given else None


@PACK.on_paths(
    "move",
    Rule(
        "originals.same-name",
        ASK,
        harm="This moves several files to one name, so only the last of them is left.",
        advice="Make the folder first, and move with -n, which replaces nothing.",
        instead="mkdir -p sorted && mv -n src/*.py sorted/",
        stops=['for f in src/*.py; do mv "$f" sorted; done'],
        passes=[
            'for f in src/*.py; do mv "$f" docs; done',
            "for f in src/*; do mv $f $f.old; done",
        ],
    ),
)
def _same_name(effect: Effect, around: Surroundings) -> str | None:
    command = effect.command
    if command.program != "mv" or command.remote or command.options.has("-n", "-i", "-b"):
        return None
    from hookkit.hooks.guard.only_copies import name_given_twice

    return name_given_twice(effect, around)
