- does: a finding, with a stand-in linter
  policy:
    tools:
      - files: ["*.canary"]
        lint: [sh, -c, 'echo "$1:1:1: canary finding"; exit 1', sh, "{file}"]
  allow: [Write]
  steps:
    - Write: {file_path: "{project}/a.canary", content: "new\n"}
  tells: canary finding
