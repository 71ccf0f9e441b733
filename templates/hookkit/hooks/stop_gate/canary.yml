- does: ending a turn that broke a stand-in test
  git: true
  files: {a.canary: "old\n"}
  policy:
    tools:
      - files: ["*.canary"]
        test: [sh, -c, "! grep new a.canary || ! echo canary failure"]
  allow: [Bash]
  steps:
    - Bash: {command: echo new >> a.canary}
  blocks: canary failure
