id: javascript
name: JavaScript/TypeScript
manifests: [package.json]
aliases: [js, ts, typescript, node]
files: ['*.js', '*.jsx', '*.mjs', '*.cjs', '*.ts', '*.tsx', '*.mts', '*.cts', '*.vue', '*.svelte']
bins: [node_modules/.bin]
env:
  npm_config_offline: 'true'
  npm_config_yes: 'false'
  npm_config_update_notifier: 'false'
  pnpm_config_verify_deps_before_run: 'false'
  COREPACK_ENABLE_NETWORK: '0'
  YARN_ENABLE_NETWORK: '0'
tests:
  files: ['*.test.*', '*.spec.*']
  folders: [__tests__]
  named: ['{stem}.test.*', '{stem}.spec.*']
  importing: '(from|require\(|import\()\s*["'']\.[^"'']*/{stem}(\.\w+)?["'']'
  named_by_folder: ['index.*']
tools:
  - job: format
    files: ['*.js', '*.jsx', '*.mjs', '*.cjs', '*.ts', '*.tsx', '*.mts', '*.cts', '*.json', '*.jsonc', '*.css']
    when: &biome [biome.json, biome.jsonc, .biome.json, .biome.jsonc]
    unless: ['.prettierrc*', 'prettier.config.*']
    # Not piped: Biome 1 replaces some characters, such as ⚠, in what it prints.
    command: [biome, format, --write, --no-errors-on-unmatched, --files-ignore-unknown=true, '{file}']
  - job: format
    files: ['*.js', '*.jsx', '*.mjs', '*.cjs', '*.ts', '*.tsx', '*.mts', '*.cts', '*.vue', '*.json', '*.jsonc',
            '*.css', '*.scss', '*.less', '*.html', '*.md', '*.mdx', '*.yaml', '*.yml', '*.graphql']
    when: ['.prettierrc*', 'prettier.config.*', 'package.json: "prettier"']
    piped: [prettier, --ignore-unknown, --stdin-filepath, '{file}']
    ignore_file: .prettierignore  # Prettier reads only the one in its working directory

  - job: lint
    when: ['eslint.config.*', '.eslintrc*', 'package.json: "eslintConfig"']
    command: [eslint, --format=stylish, '{files}']
    piped: [eslint, --format=stylish, --stdin, --stdin-filename, '{file}']
    # An ignored file gets a warning on line 0.
    finding: ['\s+(?P<line>[1-9]\d*):\d+\s+(?P<message>(error|warning)\s.+)', '(?P<file>(/|\w:).+)']
  - job: lint
    when: *biome
    command: [biome, lint, --no-errors-on-unmatched, --files-ignore-unknown=true, --max-diagnostics=none, --reporter=github, '{files}']
    finding: ['::(error|warning) title=(?P<rule>.+?),file=(?P<file>.+?),line=(?P<line>\d+),.*?::(?P<message>.+)']
  - job: lint
    when: [.oxlintrc.json, 'package.json: "oxlint"']
    command: [oxlint, --format=unix, '{files}']
    says: {passed: [No files found to lint]}

  - &tsc
    job: types
    when: ['tsconfig.json: "references"']
    unless: ['package.json: vue-tsc', 'package.json: svelte-check']  # tsc cannot read their files
    # Without --build, a tsconfig that only lists references passes with nothing checked.
    command: [tsc, --build, --noEmit, --pretty, 'false']
    fails: [1, 2]
    finding: ['(?P<file>.+?\.([cm]?[jt]sx?|vue))\((?P<line>\d+),\d+\): error (?P<message>.+)']
    says: {passed: [TS18003]}
  - <<: *tsc
    when: [tsconfig.json]
    command: [tsc, --noEmit, --pretty, 'false']

  - job: test
    when: ['vitest.config.*', 'vitest.workspace.*', 'package.json: "vitest']
    unless: ['package.json: vitest --config', 'package.json: vitest run --config']
    command: [vitest, run, --passWithNoTests, '{package}']
    related: [{command: [vitest, related, --run, --passWithNoTests, '{files}']}]
    env_unless_set: &unattended {CI: 'true'}  # no watch mode, and no snapshots written
    finding: ['\s*FAIL\s+(?P<message>.+)']
    says: {broke: [Startup Error]}
  - job: test
    when: ['jest.config.*', 'package.json: "jest']
    unless: ['package.json: jest --config', 'package.json: --experimental-vm-modules']
    command: [jest, --ci, --watchAll=false, --watchman=false, --passWithNoTests, '{package}']
    related: [{command: [jest, --ci, --watchAll=false, --watchman=false, --passWithNoTests, --findRelatedTests, '{files}']}]
    finding: ['FAIL (?P<file>.+?)( \([\d.]+ m?s\))?$', '  ● (?!Console$)(?P<message>.+)']
    says: {broke: [Validation Error]}
  - job: test
    name: node --test
    when: ['package.json: "node --test"']
    command: [node, --test, --test-reporter=spec]
    related: [{command: [node, --test, --test-reporter=spec, '{tests}']}]
    finding: ['\s*✖ (?P<message>.+) \([\d.]+ms\)']
  - job: test
    name: npm test
    when: ['package.json: "test":']
    unless: ['package.json: no test specified']
    command: [npm, test, --silent, --ignore-scripts]
    env_unless_set: *unattended
    fails: any
    says: {passed: [No test files found, No tests found], broke: [Missing script]}

example:
  file: app.js
  others: {package.json: '{}', .prettierrc: '', .oxlintrc.json: '{}', vitest.config.js: ''}
  programs: {format: prettier, lint: oxlint, test: vitest}
