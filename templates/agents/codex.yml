# Codex stops running a handler whose command, matcher, timeout or position changes, and says
# nothing. So these never follow the answers: a hook that is off is passed over when it is called.
id: codex
name: Codex
file: .codex/hooks.json
notice: >-
  Codex runs no hook until it is trusted. Each person starts codex here once, trusts the folder,
  and approves each hook under /hooks. Until then Codex skips them and says nothing.
removal_notice: >-
  Codex knows a hook by its position, so it may ask you to trust your other hooks again.
handlers:
  - event: PreToolUse
    ids: guard,secret-scan,secret-mask,snapshot
    mode: block
    fields: {timeout: 60, onFailure: block}
  - {event: PostToolUse, ids: "secret-mask,snapshot,audit-log", mode: continue, fields: {timeout: 60}}
  - {event: UserPromptSubmit, ids: "secret-scan,snapshot", mode: continue, fields: {timeout: 60}}
