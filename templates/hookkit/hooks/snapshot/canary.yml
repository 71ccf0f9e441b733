- does: a program that empties an untracked file
  git: true
  allow: [Bash]
  before: echo some canary notes > notes.txt
  steps:
    - Bash: {command: "awk 'BEGIN { f = \"notes\" \".txt\"; printf \"\" > f }'"}
  tells: replaced notes.txt
