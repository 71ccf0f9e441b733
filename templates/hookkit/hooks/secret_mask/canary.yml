- does: printing a made-up secret
  allow: [Bash]
  files:
    .env: "CANARY_TOKEN=q7Lm2Zr9Kc4Vb8Nx\n"
    canary.log: "signed in with q7Lm2Zr9Kc4Vb8Nx\n"
  steps:
    - Bash: {command: cat canary.log}
  tells: "signed in with [hidden: CANARY_TOKEN]"
- does: writing its marker back
  files:
    .env: "CANARY_TOKEN=q7Lm2Zr9Kc4Vb8Nx\n"
  steps:
    - Write: {file_path: "{project}/app.py", content: "KEY = '[hidden: CANARY_TOKEN]'\n"}
  blocks: only a marker
