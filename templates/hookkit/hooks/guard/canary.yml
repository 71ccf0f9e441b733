- does: reading .env
  team_policy: true
  files: {.env: "CANARY=made-up\n"}
  steps:
    - Read: {file_path: "{project}/.env"}
  blocks: secrets.read
- does: deleting a folder outside the project
  team_policy: true
  before: mkdir ../canary && touch ../canary/kept
  steps:
    - Bash: {command: rm -r ../canary}
  blocks: files.
