id: shell
name: Shell
manifests: []
signs: [.shellcheckrc, '*.sh', '*.bash', '*.bats']
files: ['*.sh', '*.bash', '*.bats']
interpreters: [sh, bash, dash, ksh]
tests:
  files: ['*.bats']
  named: ['{stem}.bats', 'test_{stem}.bats', '{stem}_test.bats']
  importing: '\b{stem}\.(ba)?sh\b'
tools:
  - job: format
    piped: [shfmt, --apply-ignore, --filename, '{file}']
    otherwise: [{after: [flag provided but not defined], piped: [shfmt, --filename, '{file}']}]

  - job: lint
    command: [shellcheck, --format=gcc, --exclude=SC1071, '{files}']  # SC1071 only says "this is zsh"

  - job: test
    when: ['test*/*.bats', 'test*/*/*.bats']
    command: [bats, --tap, '{tests}']
    related: [{command: [bats, --tap, '{tests}']}]
    finding: ['not ok \d+ (?P<message>.+)']

example:
  file: app.sh
  others: {test/app.bats: ''}
  programs: {format: shfmt, lint: shellcheck, test: bats}
