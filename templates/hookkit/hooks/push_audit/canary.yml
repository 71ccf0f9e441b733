- does: pushing a conflict marker
  git: true
  before: git init -q --bare ../remote.git && git remote add origin ../remote.git
  files: {app.py: "<<<<<<< HEAD\nours = 1\n=======\nours = 2\n>>>>>>> theirs\n"}
  steps:
    - Bash: {command: git push origin main}
  blocks: app.py:1
