# shellcheck shell=sh disable=SC2317,SC3013,SC3067
# Finds Python and starts hooks. settings.json sources this file, or else the last good
# one from the cache, with these arguments: IDS block|continue|optional PATH [own|user|admin]
# IDS has commas, and hooks that fail closed come first. When hooks cannot start, only
# `continue` lets the call go on. `own` names a team's hook in .claude/hooks/ID.
# `user` and `admin` mark an install for every folder.

ids=$1 given=${3:-$0} kind=${4:-managed} first=${1%%,*} found=-
launcher=${last_good:-$given} failure=2
way_out="To work without it for now, start the agent with CLAUDE_HOOKS_SKIP=$first."
if [ "$kind" = admin ]; then
  unset CLAUDE_HOOKS_SKIP CLAUDE_HOOKS_PYTHON CLAUDE_HOOKS_COMPILED
  way_out="Tell your administrator."
fi
[ "$2" = continue ] && failure=1
case ",$CLAUDE_HOOKS_SKIP," in *[,\ ]"$first"[,\ ]*) [ "$2" = continue ] || failure=0 ;; esac # onFailure would block on 1
[ "$failure$COPILOT_CLI" = 11 ] && failure=0 # Copilot takes any failure for a refusal
rest=$ids,
while case ",$CLAUDE_HOOKS_SKIP," in *[,\ ]"${rest%%,*}"[,\ ]*) ;; *) false ;; esac; do
  rest=${rest#*,}
  [ "$kind" = user ] && break # Python finds out whether a repo has set the variable
  [ "$rest" ] || exit 0
done

cache=${LOCALAPPDATA:-${XDG_CACHE_HOME:-$HOME/.cache}}/claude-hooks
case $cache in /.cache/*) cache=/dev/null ;; /* | ?:*) ;; *) cache=/dev/null ;; esac
[ -O "$cache" ] || [ ! -e "$cache" ] || cache=/dev/null # another user's is neither read nor written

# Takes hookkit/loader.py from this project's compiled copy, or else from hookkit.txt.
# That second part is a string, so that only the calls which need it compile it.
start="#Python
import gc, sys; gc.disable(); sys.hexversion < 0x3090000 and sys.exit(9)
import _imp, marshal, os
root = os.path.realpath(os.path.abspath(sys.argv[3] + '/../../../..'))
key = int.from_bytes(os.fsencode(root), 'big') % (10**30 + 57)
path, loader = sys.argv[1] + '/%d.%x' % (key, sys.hexversion), {}
try:
    file = open(path, 'rb'); check, data = marshal.load(file)
    code, head = _imp.source_hash(0, data) == check and marshal.loads(data)
    exec(marshal.loads(code), loader)
except Exception:
    exec(r'''file = head = None
try:
    text = open(root + '/.claude/hooks/managed/hookkit.txt', encoding='utf-8', errors='replace').read()
    exec(compile(text.split('\n#### hookkit/loader.py\n')[1].split('\n#### ')[0], 'hookkit/loader.py', 'exec'), loader)
    loader['launch']
except Exception:
    import time; gone = sys.argv[1] + '/%d-removed' % key
    sys.exit(0 if os.path.exists(gone) and abs(time.time() - os.path.getmtime(gone)) < 60 else 4)''')
loader['launch'](root, path, file, head)
#Python"

give_up() {
  printf 'claude-hooks: %s %s %s\n' "$ids" "$1" "$way_out" >&2
  exit "$failure"
}

# Finds the real executable, because a version manager's shim is several times slower.
probe() {
  python=$("$@" -I -S -c 'import os, sys
sys.version_info >= (3, 9) or sys.exit(1)
sys.stdout.buffer.write(os.fsencode(os.path.realpath(sys.executable)))' </dev/null 2>/dev/null) && [ -f "$python" ]
}

find_python() {
  if [ "$CLAUDE_HOOKS_PYTHON" ]; then
    probe "$CLAUDE_HOOKS_PYTHON" ||
      give_up "cannot start: CLAUDE_HOOKS_PYTHON ($CLAUDE_HOOKS_PYTHON) is not a working Python 3.9 or newer. Correct it or unset it."
    python=$CLAUDE_HOOKS_PYTHON
  elif probe python3 || probe python || probe py -3; then
    found=$python
  else
    give_up "cannot start: no working Python 3.9 or newer was found (tried python3, python and py -3). Install one, or set CLAUDE_HOOKS_PYTHON to its path."
  fi
}

# No `exec`: a guard that is killed, or a Python that has stopped working, must be noticed.
run() {
  "$python" -I -S -B -c "$start" "$cache" "$launcher" "$given" "$ids" "$kind" "$found"
  ended=$?
  case $ended in
    0 | 2) exit "$ended" ;;
    3) give_up "cannot start." ;; # it has said why
    4)
      case $given in */../.claude/*) [ -f "$given" ] || exit 0 ;; esac # a package without its root
      give_up "cannot start: .claude/hooks/managed is missing or broken. Restore it with git, or run: claude-hooks update."
      ;;
  esac
}

python=$CLAUDE_HOOKS_PYTHON
if [ ! "$python" ] && [ -f "$cache/python" ]; then
  IFS= read -r python <"$cache/python"
  [ "$python" -nt "$cache/python" ] && python=
fi
case ${python##*[/\\]} in [Pp]ython* | pypy*) [ -f "$python" ] && [ -x "$python" ] ;; *) false ;; esac || find_python
run
probe "$python" || { find_python && run; }
[ "$ended" = 1 ] && [ "$failure" != 2 ] && exit "$failure" # the hook has said what went wrong
give_up "ended with status $ended and no answer. Run: claude-hooks doctor."

# The same for Windows without Git Bash, where settings.json runs only what follows.
: <<\#PowerShell
if ($kind -eq 'admin') { $env:CLAUDE_HOOKS_SKIP = $env:CLAUDE_HOOKS_PYTHON = $env:CLAUDE_HOOKS_COMPILED = $null }
$skipped = "$env:CLAUDE_HOOKS_SKIP" -split '[, ]'
$first = $ids.Split(',')[0]
if ($kind -ne 'user' -and !($ids.Split(',') | Where-Object { $_ -notin $skipped })) { exit 0 }
$failure = if ($mode -ne 'continue') { 2 * ($first -notin $skipped) } elseif ($env:COPILOT_CLI) { 0 } else { 1 }
$cache = "$(@($env:LOCALAPPDATA, $env:XDG_CACHE_HOME, "$HOME/.cache" -ne $null)[0])/claude-hooks"
$probe = 'import os, sys; sys.hexversion < 0x3090000 or print(*map(ord, os.path.realpath(sys.executable)))'
$python = if (!$env:CLAUDE_HOOKS_PYTHON) { Get-Content -LiteralPath "$cache/python" -Encoding UTF8 -ErrorAction Ignore }
$found = '-'
foreach ($name in @($python) + $(if ($env:CLAUDE_HOOKS_PYTHON) { $env:CLAUDE_HOOKS_PYTHON } else { 'py', 'python', 'python3' })) {
  if ($name -ne $python) {
    $codes = try { $null | & $name -I -S -c $probe 2>$null } catch { }
    $python = if ($codes -match '^[\d ]+$') { -join [char[]][int[]]$codes.Split() }
    if ($python -and !$env:CLAUDE_HOOKS_PYTHON) { $found = $python }
  }
  if ("$python" -notmatch 'py[^/\\]*$' -or !(Test-Path -LiteralPath $python)) { continue }
  & $python -I -S -B -c ($text -split '#Python')[1] $cache $launcher $given $ids $kind $found
  if ($LASTEXITCODE -in 0, 2) { exit $LASTEXITCODE }
  if ($LASTEXITCODE -eq 4 -and $given -like '*/../.claude/*' -and !(Test-Path -LiteralPath $given)) { exit 0 }
  if ($LASTEXITCODE -in 1, 3, 4) { break }
}
$cause = if ($python) { 'Run: claude-hooks doctor.' } else { 'Install Python 3.9 or newer, or set CLAUDE_HOOKS_PYTHON to its path.' }
[Console]::Error.WriteLine("claude-hooks: $ids gave no answer. $cause To work without it for now, start the agent with CLAUDE_HOOKS_SKIP=$first.")
exit $failure
#PowerShell
