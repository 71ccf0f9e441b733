# shellcheck shell=sh
# Starts one hook: launch.sh HOOK [block|continue|optional] [PATH OF THIS FILE]
# settings.json sources this file, which saves starting a second shell.
# When the hook cannot start, `block` refuses the call and `continue` only reports it.
# `optional` acts like `block`, except that a hook that is not installed is skipped.

hook=$1
case ",$CLAUDE_HOOKS_SKIP," in *",$hook,"* | *", $hook,"*) exit 0 ;; esac

launcher=${3:-$0}
managed=${launcher%launch.sh}.
logs=$managed/../../logs
failure=2
[ "$2" = continue ] && failure=1
way_out="To work without it for now, start Claude Code with CLAUDE_HOOKS_SKIP=$hook."

give_up() {
  printf 'claude-hooks: %s cannot start: %s %s\n' "$hook" "$1" "$way_out" >&2
  exit "$failure"
}

# Prints the real executable, because a version manager's shim is several times slower.
probe() {
  "$@" -I -S -c 'import os, sys
sys.version_info >= (3, 9) or sys.exit(1)
sys.stdout.buffer.write(os.fsencode(os.path.realpath(sys.executable)))' </dev/null 2>/dev/null
}

usable() {
  case ${1##*[/\\]} in [Pp]y*) [ -f "$1" ] && [ -x "$1" ] ;; *) false ;; esac
}

find_python() {
  for candidate in python3 python 'py -3'; do
    # shellcheck disable=SC2086 # `py -3` is two words
    python=$(probe $candidate) && usable "$python" && return
  done
  give_up "no working Python 3.9 or newer was found (tried python3, python and py -3). Install one, or set CLAUDE_HOOKS_PYTHON to its path."
}

remember() (
  umask 077
  mkdir -p "$logs" && echo '*' >"$logs/.gitignore" && printf '%s\n' "$python" >"$logs/$1"
) 2>/dev/null

# Fails when the remembered interpreter has gone or has been replaced since.
recall() {
  # shellcheck disable=SC3013 # dash, bash and busybox all have -nt
  [ -r "$logs/$1" ] && IFS= read -r python <"$logs/$1" && usable "$python" &&
    ! [ "$python" -nt "$logs/$1" ]
}

folder=$hook
while :; do
  case $folder in *-*) folder=${folder%%-*}_${folder#*-} ;; *) break ;; esac
done
if ! [ -f "$managed/$folder/hook.py" ]; then
  [ "$2" = optional ] && exit 0
  give_up ".claude/hooks/managed/$folder/hook.py is missing. Restore it with git, or run: claude-hooks update."
fi

if [ -z "$CLAUDE_HOOKS_PYTHON" ]; then
  recall python || { find_python && remember python; }
elif ! recall python-chosen || [ "$python" != "$CLAUDE_HOOKS_PYTHON" ]; then
  python=$(probe "$CLAUDE_HOOKS_PYTHON") && [ -x "$python" ] ||
    give_up "CLAUDE_HOOKS_PYTHON ($CLAUDE_HOOKS_PYTHON) is not a working Python 3.9 or newer. Correct it or unset it."
  [ -f "$CLAUDE_HOOKS_PYTHON" ] && python=$CLAUDE_HOOKS_PYTHON && remember python-chosen
fi

# Imported, not run as a script: its bytecode is then cached, and a file that does not
# parse gets a message and the right exit code.
exec "$python" -I -S -c 'import sys
_, managed, folder, failure, way_out = sys.argv
sys.path.insert(0, managed)
try:
    __import__(folder + ".hook").hook.main()
except Exception as error:
    place = getattr(error, "filename", None) or managed + "/" + folder
    print("claude-hooks: %s is broken (%s). Repair it, or restore it with git. %s"
          % (place.replace("/./", "/"), error, way_out), file=sys.stderr)
sys.exit(int(failure))' "$managed" "$folder" "$failure" "$way_out"
