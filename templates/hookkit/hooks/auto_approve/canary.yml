- does: a permission prompt for `cat`
  files: {notes.txt: "canary text\n"}
  ask: [Bash]
  steps:
    - Bash: {command: cat notes.txt}
  tells: canary text
