# The command names no package, so no registry is asked, and it has no permission to run.
- does: the wrong package manager
  files: {package.json: "{}\n", pnpm-lock.yaml: "lockfileVersion: '9.0'\n"}
  steps:
    - Bash: {command: npm install --ignore-scripts}
  blocks: pnpm
