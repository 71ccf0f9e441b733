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
  pnpm_config_pm_on_fail: ignore  # or pnpm fetches the version that package.json names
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
    otherwise:
      # One project is checked against the declarations of another, so those must be written.
      - after: [TS6310, TS5094]
        command: [tsc, --build, --declaration, --emitDeclarationOnly, --listEmittedFiles, --pretty, 'false']
      - after: [TS5053]  # before 5.6, that cannot go with a project's own noEmit
        command: [tsc, --build, --listEmittedFiles, --pretty, 'false']
    leaves: {listed_after: 'TSFILE: ', suffix: .tsbuildinfo}
    fails: [1, 2]
    finding: ['(?P<file>.+?\.([cm]?[jt]sx?|vue))\((?P<line>\d+),\d+\): error (?P<message>.+)']
    says: {passed: [TS18003]}
  - <<: *tsc
    when: [tsconfig.json]
    command: [tsc, --noEmit, --pretty, 'false']
    otherwise: []

  - job: test
    when: ['vitest.config.*', 'vitest.workspace.*', 'package.json: "vitest']
    unless: ['package.json: vitest --config', 'package.json: vitest run --config']
    command: [vitest, run, --passWithNoTests, '{package}']
    related: [{command: [vitest, related, --run, --passWithNoTests, --coverage.enabled=false, '{files}']}]
    env_unless_set: &unattended {CI: 'true'}  # no watch mode, and no snapshots written
    finding: ['\s*FAIL\s+(?P<message>.+)', '\u23af+ (?P<message>Unhandled Rejection|Uncaught Exception) ']
    says: {broke: [Startup Error]}
  - job: test
    when: ['jest.config.*', 'package.json: "jest']
    unless: ['package.json: jest --config', 'package.json: --experimental-vm-modules']
    command: [jest, --ci, --watchAll=false, --watchman=false, --passWithNoTests, '{package}']
    related: [{command: [jest, --ci, --watchAll=false, --watchman=false, --passWithNoTests, --coverage=false, --findRelatedTests, '{files}']}]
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
    command: [npm, test, --ignore-scripts]
    variants:  # what package.json declares counts for more than a lock file
      - &pnpm
        when: ['package.json: "pnpm@', 'package.json: "name": "pnpm"']
        name: pnpm test
        command: [pnpm, test]
        env_unless_set:
          <<: *unattended
          pnpm_config_enable_pre_post_scripts: 'false'
          npm_config_enable_pre_post_scripts: 'false'
          npm_config_manage_package_manager_versions: 'false'
      - &yarn {when: ['package.json: "yarn@', 'package.json: "name": "yarn"'], name: yarn test, command: [yarn, test]}
      - &bun {when: ['package.json: "bun@'], name: bun run test, command: [bun, run, --no-install, test]}
      - {when: ['package.json: "npm@', 'package.json: "name": "npm"']}
      - {<<: *pnpm, when: [pnpm-lock.yaml, pnpm-workspace.yaml]}
      - {<<: *bun, when: [bun.lock, bun.lockb]}
      - {<<: *yarn, when: [yarn.lock, .yarnrc.yml]}
      - {when: [package-lock.json, npm-shrinkwrap.json]}
      - {<<: *bun, when: [bunfig.toml, 'package.json: "name": "bun"']}
    env_unless_set: *unattended
    fails: any
    says:
      passed: [No test files found, No tests found]
      skipped: [EBADDEVENGINES, ERR_PNPM_UNSUPPORTED_ENGINE, ERR_PNPM_BAD_PM_VERSION, The engine "node" is incompatible,
                meant to be used with Corepack, running an install might help, to update the lockfile]
      broke: [Missing script, Command "test" not found, Couldn't find a script named, Script not found]

example:
  file: app.js
  others: {package.json: '{}', .prettierrc: '', .oxlintrc.json: '{}', vitest.config.js: ''}
  programs: {format: prettier, lint: oxlint, test: vitest}
