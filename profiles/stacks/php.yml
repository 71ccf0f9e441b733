id: php
name: PHP
manifests: [composer.json]
files: ['*.php']
bins: [vendor/bin]
env: {PAO_DISABLE: '1'}  # under an agent, laravel/pao rewrites what these tools print
tests:
  files: ['*Test.php']
  named: ['{stem}Test.php']
tools:
  - job: format
    when: [pint.json, 'composer.json: laravel/pint']
    command: [pint, --quiet, '{file}']
    exclude_globs: ['pint.json: exclude', 'pint.json: notName', 'pint.json: notPath']
  - job: format
    when: [.php-cs-fixer.php, .php-cs-fixer.dist.php]
    # The default path mode bypasses the project's excludes.
    command: [php-cs-fixer, fix, --quiet, --path-mode=intersection, '{file}']

  - job: lint
    when: ['phpstan.neon*', phpstan.dist.neon]
    command: [phpstan, analyse, --no-progress, --error-format=raw, '{files}']
    says: {passed: [No files found to analyse]}
  - job: lint
    name: php -l
    command: [php, -l, '{file}']
    fails: [255]
    finding: ['(PHP )?(?P<message>(Parse|Fatal) error: .+) in (?P<file>.+) on line (?P<line>\d+)']

  - job: test
    when: [tests/Pest.php]
    command: [pest]
    related: [{command: [pest, '{tests}']}]
    fails: [1, 2, 255]
    finding: ['\s*FAILED\s+(?P<message>.+)']
    says: &no_tests {passed: [No tests executed, No tests found]}
  - job: test
    when: ['phpunit.xml*', phpunit.dist.xml]
    command: [phpunit]
    related: [{command: [phpunit, '{tests}']}]
    fails: [1, 2, 255]
    finding: ['\d+\) (?P<message>\S+::.+)']
    says: *no_tests

example:
  file: App.php
  others: {composer.json: '{}', pint.json: '{}', phpstan.neon: '', phpunit.xml: '', tests/AppTest.php: ''}
  programs: {format: pint, lint: phpstan, test: phpunit}
