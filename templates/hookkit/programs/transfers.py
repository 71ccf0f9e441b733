"""What programs that copy, move, pack and download do to paths."""

from __future__ import annotations

import os

from hookkit.programs.effect import Effect
from hookkit.shell.command import Command
from hookkit.shell.options import Options
from hookkit.shell.words import Glob, Word
from hookkit.system import paths

CURL_VALUED = (
    "-o --output -d --data --data-binary --data-raw --data-ascii --data-urlencode --json -F --form"
    " -T --upload-file -H --header -X --request -u --user -A --user-agent -e --referer -b --cookie"
    " -c -w --write-out -m --max-time -x --proxy -E --cert --key --cacert -K --config --url"
    " --retry --connect-timeout --resolve --unix-socket -D --dump-header --retry-delay -r"
)
WGET_VALUED = (
    "-O --output-document -o -P --post-file --post-data --body-file --body-data --header --method"
    " -T -t -U"
)
_CURL_SENDS = "-d --data --data-binary --data-ascii --data-urlencode --json -F --form".split()
_COPY_VALUED = {
    "rsync": "-e --rsh --exclude --include --exclude-from --filter -f --files-from --port",
    "scp": "-i -P -o -F -J -l -c -S",
    "install": "-m -o -g -t --mode --target-directory",
}


def effects_of_transfer(command: Command) -> list[Effect]:
    return _PROGRAMS.get(command.program, _copy)(command)


def host_of(operand: str) -> str:
    """The host of `user@host:path` or `rsync://host/path`, and "" for a local path."""
    if "://" in operand:
        return operand.partition("://")[2].partition("/")[0].rpartition("@")[2]
    before, colon, _ = operand.partition(":")
    is_remote = colon and "/" not in before and not paths.has_drive(operand)
    return before.rpartition("@")[2] if is_remote else ""


def copy_options(command: Command) -> Options:
    return Options(command.args, _COPY_VALUED.get(command.program, "-t --target-directory -S"))


def _copy(command: Command) -> list[Effect]:
    program, options = command.program, copy_options(command)
    folder = options.value("-t", "--target-directory")
    operands = [*options.operands, folder] if folder else options.operands
    if len(operands) < 2 or (program == "rsync" and options.has("-n", "--dry-run")):
        return []
    *sources, target = operands
    recursive = program == "mv" or options.has("-r", "-R", "-a", "--recursive", "--archive")
    moves = program == "mv" or options.has("--remove-source-files")
    destination = paths.absolute(target, command.state.folder)
    effects = []
    for source in sources:
        if not host_of(source):
            effects.append(
                Effect("move" if moves else "copy", source, command, recursive, destination)
            )
        if host_of(target) or options.has("-n", "--no-clobber"):
            continue
        name = "" if program == "rsync" and source.endswith("/") else paths.name_of(source)
        is_folder = target.endswith("/") or os.path.isdir(destination)
        written = target.reworded(f"{target}/{name}") if is_folder else target
        effects.append(Effect("write", written, command, other=source))
        if any(name.startswith("--del") for name, _ in options.given):
            effects.append(_emptied(written, command, tuple(options.values("--exclude"))))
    return effects


def _emptied(folder: Word, command: Command, kept: tuple[str, ...] = ()) -> Effect:
    """Mirroring may delete anything in the target."""
    contents = folder.reworded(f"{folder}/*")
    contents.glob = Glob(hidden=True, excluded=kept)
    return Effect("delete", contents, command, recursive=True)


def _robocopy(command: Command) -> list[Effect]:
    mirrors = {"/mir", "/purge"} & {arg.lower() for arg in command.args}
    return [_emptied(command.args[1], command)] if mirrors and len(command.args) > 2 else []


def _archive(command: Command) -> list[Effect]:
    args = command.args
    if command.program == "tar":
        if args and args[0][:1] != "-":
            args = [args[0].reworded("-" + args[0]), *args[1:]]
        options = Options(args, "-f --file -C --directory --exclude -T -X")
        files = options.operands if options.has("-c", "--create", "-r", "-u") else []
        if folder := options.value("-C", "--directory"):
            files = [file.reworded(os.path.join(folder, file)) for file in files]
    else:
        options = Options(args[: args.index(Word("-x"))] if "-x" in args else args)
        files = options.operands[{"zip": 1, "7z": 2, "gzip": 0}[command.program] :]
    action = "delete" if options.has("--remove-files") else "copy"
    return [Effect(action, file, command, recursive=True) for file in files]


def _dd(command: Command) -> list[Effect]:
    actions = {"if=": "read", "of=": "write"}
    return [
        Effect(actions[arg[:3]], arg.reworded(arg[3:]), command)
        for arg in command.args
        if arg[:3] in actions
    ]


def uploaded_files(command: Command) -> list[Word]:
    """The files that curl or wget sends. `-` is its input."""
    if command.program == "wget":
        return Options(command.args, WGET_VALUED).values("--post-file", "--body-file")
    options = Options(command.args, CURL_VALUED)
    files = options.values("-T", "--upload-file")
    for value in options.values(*_CURL_SENDS):
        name, mark, file = value.replace("=<", "=@").partition("@")
        if mark and (not name or (name[-1] == "=" and name[:-1].strip("[]").isidentifier())):
            files.append(value.reworded(file.partition(";")[0]))
    return files


def _download(command: Command) -> list[Effect]:
    is_curl = command.program == "curl"
    options = Options(command.args, CURL_VALUED if is_curl else WGET_VALUED)
    saved = (
        options.values("-o", "--output") if is_curl else options.values("-O", "--output-document")
    )
    if options.has("-O", "--remote-name") if is_curl else not saved:
        saved += [Word(paths.name_of(url.partition("?")[0])) for url in options.operands]
    sent = [Effect("copy", file, command) for file in uploaded_files(command) if file != "-"]
    return sent + [Effect("write", file, command) for file in saved if file != "-"]


_PROGRAMS = {
    **dict.fromkeys(("tar", "zip", "7z", "gzip"), _archive),
    **dict.fromkeys(("curl", "wget"), _download),
    "dd": _dd,
    "robocopy": _robocopy,
}
