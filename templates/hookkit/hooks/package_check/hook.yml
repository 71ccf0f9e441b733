id: package-check
summary: Stops installs of missing, brand-new or malicious packages, and the wrong package manager.
handlers:
  - event: PreToolUse
    matcher: Bash|PowerShell|Monitor
    timeout: 20
    onFailure: continue
