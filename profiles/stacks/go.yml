id: go
name: Go
manifests: [go.mod, go.work]
files: ['*.go']
env: {GOPROXY: 'off', GOTOOLCHAIN: local}
tools:
  - job: format
    piped: [gofmt]

  - job: lint
    when: ['.golangci.*']
    command: [golangci-lint, run, --allow-serial-runners, --max-issues-per-linter=0, --max-same-issues=0, --path-mode=abs, .]
    otherwise: [{after: [unknown flag], command: [golangci-lint, run, --allow-serial-runners, --max-issues-per-linter=0, --max-same-issues=0, .]}]
    run_in: folder
    passes: [0, 5]
    says: {passed: [build constraints exclude all Go files]}
  - job: lint
    name: go vet
    # Given one file, it would report the names from the file's siblings as undefined.
    command: [go, vet, .]
    run_in: folder
    finding: ['(?P<fatal>vet: )?(?P<file>.+?\.go):(?P<line>\d+):(\d+:)? (?!.*GOPROXY)(?P<message>.+)']
    says: &go_says
      passed: [build constraints exclude all Go files, matched no packages]
      skipped: [GOPROXY=off, GOTOOLCHAIN=local]
      broke: [errors parsing go.mod, go.mod file not found]

  - job: test
    name: go test
    when: [go.mod]
    command: [go, test, ./...]
    related: [{command: [go, test, .], run_in: folder}]
    finding: ['\s*--- FAIL: (?P<message>\S+)', '(?P<file>\S+\.go):(?P<line>\d+):\d+: (?!.*GOPROXY)(?P<message>.+)']
    says: *go_says

example:
  file: app.go
  others: {go.mod: "module app\n"}
  programs: {format: gofmt, lint: go, test: go}
