- does: an edit that fails a stand-in test
  policy:
    tools:
      - files: ["*.canary"]
        related: [sh, -c, "touch tested; ! grep new a.canary || ! echo canary failure"]
  files:
    # The hook is async, and the client would end without it.
    wait.sh: |
      for _ in $(seq 100); do [ -f tested ] || sleep 0.1; done
      sleep 1.5
  allow: [Write, Bash]
  steps:
    - Write: {file_path: "{project}/a.canary", content: "new\n"}
    - Bash: {command: sh wait.sh}
  tells: canary failure
