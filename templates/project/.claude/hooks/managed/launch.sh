# shellcheck shell=sh
# Starts one hook: launch.sh HOOK [block|continue|optional] [PATH OF THIS FILE] [own]
# settings.json sources this file, which saves starting a second shell.
# When the hook cannot start, `block` refuses the call and `continue` only reports it.
# `optional` acts like `block`, except that a hook that is not installed is skipped.
# `own` starts the team's hook in .claude/hooks/HOOK, and not a managed one.

hook=$1
case ",$CLAUDE_HOOKS_SKIP," in *[,\ ]"$hook"[,\ ]*) exit 0 ;; esac

launcher=${3:-$0}
managed=${launcher%launch.sh}.
dot_claude=${launcher%/hooks/managed/launch.sh} # `..` would lead astray in a linked folder
[ "$dot_claude" = "$launcher" ] && dot_claude=$managed/../..
logs=$dot_claude/logs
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

runnable() {
  [ -f "$1" ] && [ -x "$1" ]
}

remember() (
  umask 077
  mkdir -p "$logs" && { [ -s "$logs/.gitignore" ] || echo '*' >"$logs/.gitignore"; } &&
    printf '%s\n' "$python" >"$logs/$1"
) 2>/dev/null

# Fails when the remembered interpreter has gone or has been replaced since.
recall() {
  [ -f "$logs/$1" ] && [ -r "$logs/$1" ] && IFS= read -r python <"$logs/$1" || return
  # shellcheck disable=SC3013 # dash, bash and busybox all have -nt
  runnable "$python" && ! [ "$python" -nt "$logs/$1" ]
}

recall_python() {
  if [ -n "$CLAUDE_HOOKS_PYTHON" ]; then
    recall python-chosen && [ "$python" = "$CLAUDE_HOOKS_PYTHON" ]
  else
    recall python && case ${python##*[/\\]} in [Pp]ython* | pypy*) ;; *) false ;; esac
  fi
}

find_python() {
  if [ -n "$CLAUDE_HOOKS_PYTHON" ]; then
    if ! python=$(probe "$CLAUDE_HOOKS_PYTHON") || ! runnable "$python"; then
      give_up "CLAUDE_HOOKS_PYTHON ($CLAUDE_HOOKS_PYTHON) is not a working Python 3.9 or newer. Correct it or unset it."
    fi
    [ -f "$CLAUDE_HOOKS_PYTHON" ] && python=$CLAUDE_HOOKS_PYTHON && remember python-chosen
    return
  fi
  for candidate in python3 python 'py -3'; do
    # shellcheck disable=SC2086 # `py -3` is two words
    if python=$(probe $candidate) && runnable "$python"; then
      remember python
      return
    fi
  done
  give_up "no working Python 3.9 or newer was found (tried python3, python and py -3). Install one, or set CLAUDE_HOOKS_PYTHON to its path."
}

run_hook() {
  "$python" -I -S -B -c 'import os, sys
sys.path.append(sys.argv[1])
from hookkit.runner import start
del sys.path[-1]
root = os.path.realpath(os.path.abspath(sys.argv[1] + "/../../.."))
start.run_custom_hook(root, sys.argv[2]) if sys.argv[3] else start.run_hooks(root, sys.argv[2].split(","))' "$managed" "$hook" "$own"
  status=$?
  case $status in 0 | 2) exit "$status" ;; esac
}

own=$4
if [ "$4" = own ]; then
  script=$hook/hook.py
  remedy="or take its handler out of .claude/settings.json"
else
  folder=$hook
  while :; do
    case $folder in *-*) folder=${folder%%-*}_${folder#*-} ;; *) break ;; esac
  done
  script=managed/$folder.py
  remedy="or run: claude-hooks update"
fi
if ! [ -f "$dot_claude/hooks/$script" ]; then
  [ "$2" = optional ] && exit 0
  give_up ".claude/hooks/$script is missing. Restore it with git, $remedy."
fi

recall_python || find_python
run_hook
if ! probe "$python" >/dev/null; then # still there, but it no longer starts
  find_python
  run_hook
fi
[ "$status" = "$failure" ] && exit "$status" # the hook has said what went wrong
printf 'claude-hooks: %s ended with status %s and no answer. Run: claude-hooks doctor. %s\n' \
  "$hook" "$status" "$way_out" >&2
exit "$failure"
