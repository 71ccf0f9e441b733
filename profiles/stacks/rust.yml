id: rust
name: Rust
manifests: [Cargo.toml]
files: ['*.rs']
env: {CARGO_NET_OFFLINE: 'true'}
tools:
  - job: format
    # Given a file's name, it would also rewrite the modules that the file declares.
    piped: [rustfmt, --edition, '{edition}']
    values:
      edition: {from: ['Cargo.toml: package.edition', 'Cargo.toml: workspace.package.edition'], default: '2021'}
    run_in: folder
    says: {skipped: [is not installed, rustup could not choose]}

  - job: lint
    name: clippy
    when: ['Cargo.toml: [package]']
    command: [cargo, clippy, --quiet, --all-targets, --no-deps, --message-format=short]
    fails: [101]
    finding: ['(?P<file>.+?\.rs):(?P<line>\d+):\d+: (?P<message>((?P<fatal>error\[E)|error|warning).+)']
    says: &cargo_says
      skipped: [is not installed, rustup could not choose, no such command, offline mode, --offline was specified]
      broke: [failed to parse manifest, failed to load manifest]

  - job: test
    name: cargo test
    when: [Cargo.toml]
    command: [cargo, test, --quiet, --no-fail-fast, --message-format=short]
    related:
      - {files: ['tests/*.rs'], command: [cargo, test, --quiet, --message-format=short, '--test={stem}']}
      - {files: [lib.rs, main.rs, build.rs], command: [cargo, test, --quiet, --no-fail-fast, --message-format=short]}
      - {command: [cargo, test, --quiet, --no-fail-fast, --message-format=short, '{stem}']}
    fails: [101]
    finding: ['---- (?P<message>.+?)( \(line \d+\))? stdout ----', '(?P<file>.+?\.rs):(?P<line>\d+):\d+: (?P<message>error.+)']
    says: *cargo_says
tests:
  named_by_folder: [mod.rs]

example:
  file: src/lib.rs
  others: {Cargo.toml: "[package]\n"}
  programs: {format: rustfmt, lint: cargo, test: cargo}
  finding: '%s:%s:1: warning: %s'
  fails: 101
