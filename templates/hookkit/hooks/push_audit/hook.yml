id: push-audit
summary: Audits the lines that a git push adds, for secrets, debugging leftovers and risky code.
handlers:
  - event: PreToolUse
    matcher: Bash|PowerShell|Monitor
    timeout: 60
    onFailure: continue
    statusMessage: Checking for a push to audit
