id: secret-scan
summary: Stops well-known tokens and private keys in written files and in prompts.
handlers:
  - event: PreToolUse
    matcher: Write|Edit|NotebookEdit|Bash|PowerShell
    timeout: 10
    onFailure: continue
  - {event: UserPromptSubmit, timeout: 10, onFailure: continue}
