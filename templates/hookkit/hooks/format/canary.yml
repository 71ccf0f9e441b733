- does: a badly spaced file, with a stand-in formatter
  policy:
    tools:
      - files: ["*.canary"]
        format: [sh, -c, 'text=$(tr -s " " <"$1"); echo "$text" >"$1"', sh, "{file}"]
  allow: [Write]
  steps:
    - Write: {file_path: "{project}/a.canary", content: "evenly    spaced\n"}
  writes: {a.canary: evenly spaced}
