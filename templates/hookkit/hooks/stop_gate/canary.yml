- does: ending a turn that broke a stand-in test
  git: true
  files: {a.canary: "old\n"}
  policy:
    tools:
      - files: ["*.canary"]
        test: [sh, -c, "echo canary failure; exit 1"]
  allow: [Bash]
  steps:
    - Bash: {command: echo new >> a.canary}
  blocks: canary failure
