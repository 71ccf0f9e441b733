# Each kind of finding: its usual severity, when it is reported, what Claude Code then does, and
# the fix. A check may word the last two more exactly. `repairs` marks what --fix can put right.

settings-syntax:
  severity: error
  when: A settings file is not a JSON object, or has comments or trailing commas
  effect: It drops the whole file, with every hook and permission rule. With -p it says nothing.
  fix: Make it plain JSON.
  repairs: true
conflict-markers:
  severity: error
  when: A settings file or a script holds an unfinished merge
  effect: It drops the whole file, with every hook and permission rule. With -p it says nothing.
  fix: Keep one side of the conflict, and delete the marker lines.
unreadable-file:
  severity: error
  when: A file cannot be read, or is over doctor's limits
  effect: Unknown, since doctor could not check the file.
  fix: Make it a readable file of at most 5 MB.
duplicate-key:
  severity: error
  when: A key appears twice in one JSON object
  effect: It keeps only the last value, so what the first one sets is lost.
  fix: Merge the two into one.
setting-type:
  severity: error
  when: A top-level setting has the wrong type
  effect: It drops the whole file, with every hook and permission rule. With -p it says nothing.
  fix: Give it a value of the right type.
  repairs: true
misplaced-hooks:
  severity: error
  when: Hooks are under a key, or in a file, that is not read
  effect: It never loads these hooks.
  fix: Put them under "hooks" in .claude/settings.json.
  repairs: true
ignored-key:
  severity: warning
  when: A key is misspelt, is at the wrong level, or does nothing in settings
  effect: It ignores the key.
  fix: Remove it.
  repairs: true
permission-rule:
  severity: warning
  when: A permission rule is malformed
  effect: It skips this rule.
  fix: Write it as Tool or Tool(pattern).
hooks-disabled:
  severity: error
  when: "`disableAllHooks` or `CLAUDE_HOOKS_SKIP` switches hooks off"
  effect: It runs no hook at all, whatever onFailure says.
  fix: Remove "disableAllHooks".

misspelt-event:
  severity: error
  when: An event's name looks like a typo of a real one
  effect: It skips the entry, so these hooks never run.
  fix: Correct the name.
  repairs: true
unknown-event:
  severity: note
  when: An event is unknown to doctor
  effect: It skips the entry, unless a newer client has this event.
  fix: Check the name against the hooks reference.
invalid-hook:
  severity: error
  when: A group or a handler has the wrong shape, or a field has an invalid value
  effect: It skips this hook, and loads the rest of the file.
  fix: 'Write it as [{"matcher": "...", "hooks": [{"type": "command", "command": "..."}]}].'
  repairs: true
dead-matcher:
  severity: error
  when: A matcher, or a part of it, can never match
  effect: It never runs these hooks.
  fix: Name what to match, exactly, as in Edit|Write.
  repairs: true
unknown-tool:
  severity: note
  when: A matcher names a tool or a value that is retired or unknown to doctor
  effect: It never matches that name, unless a newer client has it.
  fix: Check the name, or remove it.
ignored-matcher:
  severity: warning
  when: The event takes no matcher
  effect: It ignores the matcher, and runs these hooks every time.
  fix: Remove the matcher, and filter in the script.
loose-matcher:
  severity: note
  when: A regular expression also matches tools that it does not name
  effect: It reads the whole matcher as a regular expression that may match anywhere in a name.
  fix: Anchor the names, as in ^Edit$.
dead-condition:
  severity: error
  when: An `if` is malformed, is on an event with no tool, or disagrees with the matcher
  effect: It never runs this handler.
  fix: Give "if" one permission rule, such as Bash(git *), for a tool that the matcher names.
guard-gap:
  severity: note
  when: There is a known way round a guard's matcher or `if`
  effect: It does not run the guard for those calls.
  fix: Widen the matcher.

missing-timeout:
  severity: warning
  when: A handler has no `timeout`
  effect: It waits a long time for a hook that hangs.
  fix: Add "timeout", in seconds.
  repairs: true
session-end-timeout:
  severity: warning
  when: A SessionEnd handler has no `timeout`, or a longer one than Claude Code allows
  effect: It cancels the hook after about 1.5 s. A timeout on another handler does not help.
  fix: Give this handler a "timeout" of at most 60.
  repairs: true
timeout-in-milliseconds:
  severity: warning
  when: A `timeout` looks like milliseconds
  effect: It reads the number as seconds, so a hook that hangs stalls the session.
  fix: Give it in seconds.
  repairs: true
timeout-too-short:
  severity: error
  when: A script sleeps past its `timeout`, or cannot start within it
  effect: It kills the hook, and its child processes, before the hook has finished.
  fix: Raise "timeout".
guard-fails-open:
  severity: warning
  when: A hook that blocks has no `onFailure`
  effect: It goes ahead unchecked whenever the guard crashes, times out or cannot start.
  fix: 'Add "onFailure": "block", or "continue" if that is what you want.'
  repairs: true
on-failure-ignored:
  severity: warning
  when: '`"onFailure": "block"` is set where it blocks nothing'
  effect: It goes on when the hook fails.
  fix: Remove "onFailure", and handle failures in the script.
async-guard:
  severity: error
  when: A hook that blocks is `async`
  effect: It does not wait for the hook, so nothing is blocked.
  fix: Remove "async".
  repairs: true
async-cut-short:
  severity: note
  when: An `async` hook runs as the session ends
  effect: With -p, it kills async hooks when it exits, so their work may be lost.
  fix: Remove "async" if the hook has to finish.
guard-disarmed:
  severity: error
  when: A weaker copy of a guard takes its place
  effect: It runs handlers with the same command once, with the copy's options.
  fix: Remove the copy.
duplicate-handler:
  severity: note
  when: The same handler is registered twice
  effect: It runs handlers with the same command once.
  fix: Remove one of them.

relative-path:
  severity: warning
  when: A script is named by a relative path
  effect: It runs hooks in the session's current folder, so after a `cd` the script is not found.
  fix: Start the path with "$CLAUDE_PROJECT_DIR".
  repairs: true
unquoted-path:
  severity: warning
  when: "`$CLAUDE_PROJECT_DIR` is not in double quotes"
  effect: In a checkout whose path has a space, the shell splits the path and the hook fails.
  fix: Write "$CLAUDE_PROJECT_DIR", in double quotes.
  repairs: true
unexpanded-path:
  severity: error
  when: A variable, a quote or shell syntax is used where nothing expands it
  effect: It passes the text on as it is, and the hook cannot start.
  fix: Write "$CLAUDE_PROJECT_DIR" in a command, and ${CLAUDE_PROJECT_DIR} with "args".
  repairs: true
machine-path:
  severity: warning
  when: Shared settings name a path in one person's home or checkout
  effect: On any other machine it does not find the script.
  fix: Keep the script in the repo, and start its path with "$CLAUDE_PROJECT_DIR".
missing-script:
  severity: error
  when: A script does not exist
  effect: &fails It reports a hook error and goes on, unchecked.
  fix: Restore the script, or correct the path.
missing-program:
  severity: error
  when: An interpreter, `jq` or another program is not installed
  effect: *fails
  fix: Install it, or put it on PATH.
not-executable:
  severity: error
  when: A script that is run directly is not executable, here or in git
  effect: *fails
  fix: Run chmod +x on it, and commit the mode.
  repairs: true
bad-shebang:
  severity: error
  when: A script that is run directly has no working `#!` line
  effect: *fails
  fix: "Make the very first line a shebang, such as #!/usr/bin/env bash."
  repairs: true
crlf-script:
  severity: error
  when: A script has Windows line endings that break it
  effect: *fails
  fix: Save it with LF endings, and keep them with `eol=lf` in .gitattributes.
  repairs: true
script-syntax:
  severity: error
  when: A script or a command does not parse
  effect: *fails
  fix: Correct the syntax.
never-called:
  severity: error
  when: A script defines `main` and never calls it
  effect: It runs the script, which checks nothing.
  fix: Call it at the end of the script.
needs-bash:
  severity: warning
  when: Bash syntax is run by `sh`
  effect: Where sh is dash, as on Debian and Ubuntu, this line fails or does something else.
  fix: Run it with bash.
verdict-discarded:
  severity: error
  when: The command throws away a guard's exit code or output
  effect: It never sees the refusal, and goes on.
  fix: Make the script the last thing that the command runs, with its output left alone.

exit-does-not-block:
  severity: error
  when: A script refuses with an exit code other than 2
  effect: It goes on, and the model is not told. Only exit code 2 blocks.
  fix: Exit with 2.
cannot-block:
  severity: warning
  when: A script tries to block on an event that cannot be blocked that way
  effect: It goes on.
  fix: Move the check to PreToolUse.
reason-on-stdout:
  severity: warning
  when: A script exits 2 with its reason on stdout
  effect: It gives the model stderr only, so the model is not told why.
  fix: Print the reason to stderr.
stop-loop:
  severity: warning
  when: A Stop hook blocks without reading `stop_hook_active`
  effect: It sends the model back to work again and again. Each tool call resets its cap of 8.
  fix: Exit 0 when the payload's stop_hook_active is true.
stop-exit-ignored:
  severity: warning
  when: A Stop hook exits 2 with a tool's output on stderr
  effect: It ignores exit 2 on this event when stderr contains "No such file or directory".
  fix: 'Print {"decision": "block", "reason": "..."} and exit 0.'
missing-event-name:
  severity: error
  when: "`hookSpecificOutput` has no `hookEventName`, or the wrong one"
  effect: It discards the output, so a refusal or a context is lost.
  fix: Add "hookEventName" to "hookSpecificOutput".
ignored-output:
  severity: error
  when: JSON output is malformed, goes to stderr, or has a key or a value that the event ignores
  effect: It does not act on this output.
  fix: Print one JSON object, in the shape that this event takes, to stdout.
stdout-noise:
  severity: error
  when: Other text is printed before or after the JSON
  effect: It takes all of stdout for plain text and ignores the JSON, whatever onFailure says.
  fix: Send everything but the JSON to stderr.
unseen-output:
  severity: warning
  when: A message for the model is printed as plain text, on an event that does not pass that on
  effect: It shows the model nothing of a hook's plain output on this event.
  fix: Print it as "additionalContext" in "hookSpecificOutput".
blanket-allow:
  severity: error
  when: A hook answers `allow` to whatever it does not refuse
  effect: It runs those calls without the permission prompt.
  fix: Print nothing when there is no objection.
invented-input:
  severity: error
  when: A hook reads a variable or an argument that is never set
  effect: It sets no such thing, so the hook sees an empty value.
  fix: Read the JSON payload from stdin.
wrong-field:
  severity: error
  when: A script reads a field, or expects a tool name, that the payload never has
  effect: It never sends that, so the script sees an empty value.
  fix: Use the payload's own name for it.
logs-environment:
  severity: warning
  when: A hook writes out its whole environment
  effect: It gives hooks its own environment, API key included.
  fix: Log only the variables that you need.
stdin-read-twice:
  severity: error
  when: A script reads stdin a second time
  effect: It sends the payload once, so the second read gets nothing.
  fix: Read stdin once, into a variable.

old-client:
  severity: warning
  when: The installed Claude Code is too old for `onFailure` or `args`
  effect: It ignores the field.
  fix: "Run: claude update"
git-ignored:
  severity: warning
  when: Git ignores the shared settings or a script that they run
  effect: In every other clone and worktree, it does not find the file.
  fix: Ignore only .claude/settings.local.json, and commit the rest.
unreached-package:
  severity: warning
  when: A session that starts in a package gets none of the root's hooks
  effect: Started there, it loads neither the root's hooks nor its deny rules, and does not warn.
  fix: Start Claude Code at the root, or give the package settings of its own.
local-in-subfolder:
  severity: note
  when: A guard in settings.local.json is found through `$CLAUDE_PROJECT_DIR`
  effect: Started in a subfolder, it loads this file but sets the variable to that subfolder.
  fix: Use an absolute path here, or start Claude Code at the root.
broken-install:
  severity: error
  when: A file or a handler of a claude-hooks hook is missing
  effect: It cannot start the hook.
  fix: "Restore it with git, or run: claude-hooks update"
last-good-copy:
  severity: note
  when: The hooks' files are missing or conflicted, and you have a last good copy of them
  effect: A session that has the hooks registered runs them from that copy.
  fix: "Finish the merge, go back to a branch that has the files, or run: claude-hooks update"
unguarded-worktree:
  severity: error
  when: A worktree's branch lacks the hooks that the main checkout has
  effect: A session that starts here has none of them.
  fix: Commit the set-up in the main checkout, and merge that branch into this one.
foreign-logs:
  severity: warning
  when: "`.claude/logs` belongs to another user"
  effect: The hooks keep this user's logs and state apart, in `.claude/logs-UID` or the cache.
  fix: Give the folder to the user who works here, or delete it.
narrowed-hook:
  severity: warning
  when: A claude-hooks hook is registered for fewer events or tools than it serves
  effect: It leaves the hook out of those calls.
  fix: "Run: claude-hooks update"
invalid-policy:
  severity: error
  when: "`.claude/hooks.toml` is invalid"
  effect: The hooks enforce the last good policy instead.
  fix: "Correct it, then run: claude-hooks sync"
stale-lock:
  severity: warning
  when: "`.claude/hooks.lock.json` does not match `.claude/hooks.toml`"
  effect: The deny rules and the shared policy may be out of date.
  fix: "Run: claude-hooks sync"
missing-stack-tool:
  severity: warning
  when: A formatter, linter or test runner that the project configures is not installed
  effect: The hooks skip that step.
  fix: Install the project's development dependencies.
unsupported-platform:
  severity: note
  when: A hook that is on does not work on this platform
  effect: It starts the hook, which does nothing here.
  fix: None is needed. To save the start, add the hook to CLAUDE_HOOKS_SKIP.
