"""The table of programs that run other commands or code. `unwrap` follows them."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookkit.shell.command import Command

_UV = "--with --python -p --project --directory --package --extra --group --env-file --from --index"
_NODE = "-p --package -w --workspace --prefix -C --dir --cwd --filter -F -c --call"
_CONTAINER = (
    "-e --env --env-file -u --user -w --workdir -v --volume --mount -p --publish --name --network"
    " --entrypoint --platform --index -H --host --context -f --file --project-name --profile -l"
)
_KUBE = "-n --namespace -c --container --context --kubeconfig"
_SSH = "-b -c -D -E -e -F -I -i -J -L -l -m -O -o -p -Q -R -S -W -w"

# A program, or a program and its subcommands: the options that take a value, how many operands
# come before the inner command, and traits. Traits: `joined` hands its operands to a shell as
# one text, `remote` runs elsewhere, `same-shell` can change the shell's state, `-c` is an
# option whose value is shell text, and `cd=-C` is an option that changes the folder.
WRAPPERS: dict[str, tuple[str, int, str]] = {
    "sudo": ("-u -g -h -p -C -D -R -T -U -r -t --user --group --chdir", 0, "cd=-D cd=--chdir"),
    "doas": ("-u -C", 0, ""),
    "pkexec": ("--user", 0, ""),
    "su": ("-c --command -s --shell -g", 99, "-c --command"),
    "runuser": ("-u -c --command -g", 0, "-c --command"),
    "env": ("-u --unset -C --chdir -S --split-string", 0, "cd=-C cd=--chdir -S --split-string"),
    "command": ("", 0, "same-shell"),
    "builtin": ("", 0, "same-shell"),
    "eval": ("", 0, "joined same-shell"),
    "exec": ("-a", 0, ""),
    "time": ("-f -o --format --output", 0, ""),
    "timeout": ("-s -k --signal --kill-after", 1, ""),
    "gtimeout": ("-s -k --signal --kill-after", 1, ""),
    "nice": ("-n --adjustment", 0, ""),
    "ionice": ("-c -n", 0, ""),
    "stdbuf": ("-i -o -e", 0, ""),
    "taskset": ("", 1, ""),
    "flock": ("-w -E -c --command", 1, "-c --command"),
    "chroot": ("--userspec", 1, ""),
    "strace": ("-e -o -p -s", 0, ""),
    "watch": ("-n --interval", 0, "joined"),
    "sshpass": ("-p -f -d", 0, ""),
    "xvfb-run": ("-s -n -e", 0, ""),
    "script": ("-c --command", 1, "-c --command"),
    "nix-shell": ("--run --command", 99, "--run --command"),
    "wsl": ("-d -u --distribution --user", 0, ""),
    "dotenv": ("-e -f -c -v", 0, ""),
    **dict.fromkeys(("nohup", "setsid", "busybox", "caffeinate", "unbuffer"), ("", 0, "")),
    **dict.fromkeys(("cross-env", "shx", "noglob", "winpty", "chronic", "corepack"), ("", 0, "")),
    **dict.fromkeys(("npx", "bunx", "pnpx", "npm exec", "npm x"), (_NODE, 0, "-c --call")),
    **dict.fromkeys(("pnpm exec", "pnpm dlx", "yarn exec", "yarn dlx", "bun x"), (_NODE, 0, "")),
    # These also run a dependency's program when given its name.
    **dict.fromkeys(("pnpm", "yarn", "yarn run", "bun run"), (_NODE, 0, "by-name")),
    **dict.fromkeys(("uv run", "uv tool run", "uvx"), (_UV, 0, "cd=--directory")),
    **dict.fromkeys(("poetry run", "pdm run", "pipenv run", "hatch run", "rye run"), ("", 0, "")),
    **dict.fromkeys(("conda run", "mamba run", "micromamba run"), ("-n --name -p", 0, "")),
    **dict.fromkeys(("bundle exec", "composer exec", "asdf exec", "pyenv exec"), ("", 0, "")),
    **dict.fromkeys(("dotenv run", "dotenvx run"), ("-f -e", 0, "")),
    **dict.fromkeys(("mise exec", "mise x", "op run", "doppler run", "railway run"), ("", 0, "")),
    "pipx run": ("--spec --python", 0, ""),
    "direnv exec": ("", 1, ""),
    "aws-vault exec": ("", 1, ""),
    "git submodule foreach": ("", 0, "joined"),
    "ssh": (_SSH, 1, "joined remote"),
    "heroku run": ("-a --app", 0, "joined remote"),
    **dict.fromkeys(("kubectl exec", "oc exec"), (_KUBE, 1, "remote")),
    **{
        f"{engine} {verb}": (_CONTAINER, 1, "remote")
        for engine in ("docker", "podman", "docker compose", "docker-compose", "docker container")
        for verb in ("exec", "run")
    },
}
SHELLS = frozenset(("sh", "bash", "zsh", "dash", "ksh", "ash", "fish"))
WINDOWS_SHELLS = {"powershell": "powershell", "pwsh": "powershell", "cmd": "cmd"}
# The options that take a program's text.
INTERPRETERS = {
    "python": "-c",
    "py": "-c",
    "node": "-e --eval -p --print",
    "bun": "-e --eval -p --print",
    "tsx": "-e --eval",
    "deno": "",
    "ruby": "-e",
    "perl": "-e -E",
    "php": "-r",
}
_STARTERS = {
    *(name.partition(" ")[0] for name in WRAPPERS),
    *(*SHELLS, *WINDOWS_SHELLS, *INTERPRETERS),
    *("xargs", "parallel", "find", "fd", "source", ".", "iex"),
}


def interpreter_of(program: str) -> str:
    """`python` for python3.12, and "" for a program that is no interpreter."""
    name = program.rstrip("0123456789.")
    return name if name in INTERPRETERS else ""


def runs_other_code(command: Command, files_were_written: bool) -> bool:
    if command.program == "git":
        return "foreach" in command.args
    if command.program in _STARTERS or interpreter_of(command.program):
        return True
    return files_were_written and "/" in command.name
