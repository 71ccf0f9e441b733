"""What a command fetches from, or sends to, another machine."""

from __future__ import annotations

from hookkit.hooks.guard.surroundings import Surroundings
from hookkit.programs import effects_of
from hookkit.programs.transfers import host_of, uploaded_files
from hookkit.shell.command import Command, sources_of
from hookkit.shell.words import UNKNOWN, is_known

_SHOW_ENVIRONMENT = ("env", "printenv", "set", "export", "declare", "history")


def is_local(address: str) -> bool:
    host = host_of(address if "://" in address else f"any://{address}").lower()
    name = host.partition("]")[0].lstrip("[") if host[:1] == "[" else host.partition(":")[0]
    is_loopback_number = name.startswith("127.") and name.replace(".", "").isdigit()
    local_names = ("", "localhost", "::1", "0.0.0.0", "host.docker.internal")
    return is_loopback_number or name in local_names or name.endswith(".localhost")


def _reaches_out(command: Command) -> bool:
    options = command.options
    if options.has("--unix-socket"):
        return False
    addresses = options.operands + options.values("--url")
    if command.program not in ("curl", "wget"):
        spelled = [word for word in addresses if word != "-" and not word.isupper()]
        addresses = [word.reworded(word.removeprefix("TCP:")) for word in spelled[:1]]
    return not all(map(is_local, addresses))


def _downloads(command: Command) -> bool:
    return command.program in ("curl", "wget") and _reaches_out(command)


def runs_download(command: Command, around: Surroundings) -> bool:
    code = command.code
    # A download that is only a value inside the code is data.
    if code and UNKNOWN in code.split("\n") and any(map(_downloads, sources_of([code]))):
        return True
    writer = around.writer_of(command.script or command.name, command)
    return writer is not None and any(map(_downloads, sources_of([writer])))


def sends_data_out(command: Command) -> bool:
    program = command.program
    if program in ("scp", "rsync"):
        options = command.options
        *sources, target = options.operands or [command.name]
        is_trial = program == "rsync" and options.has("-n", "--dry-run")
        return not (is_trial or is_local(host_of(target)) or all(map(host_of, sources)))
    uploads = uploaded_files(command) if program in ("curl", "wget") else None
    sends_input = uploads is None or "-" in uploads
    # A version number from a file often goes into the path of a download.
    args = [arg for arg in command.args if "://" not in arg or not is_known(arg.partition("?")[2])]
    carries = (
        any(file != "-" for file in uploads or ())
        or (sends_input and any(operator == "<" for operator, _ in command.redirects))
        or any(map(_gives_local_data, sources_of([*args, *(command.stdin if sends_input else ())])))
    )
    return carries and _reaches_out(command)


def _gives_local_data(source: Command) -> bool:
    if source.program in _SHOW_ENVIRONMENT:
        return source.printed != []  # `env` as a wrapper prints nothing itself
    is_dump = source.program.endswith("dump") or (source.program == "git" and "diff" in source.args)
    return is_dump or any(e.action in ("read", "copy", "search") for e in effects_of(source))
