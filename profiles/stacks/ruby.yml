id: ruby
name: Ruby
manifests: [Gemfile, '*.gemspec']
files: ['*.rb', '*.rake']
launcher:
  when: ['Gemfile.lock: {library} (', 'gems.locked: {library} (']
  libraries: {rspec: rspec-core, standardrb: standard, ruby: minitest}
  command: [bundle, exec]
says: {skipped: ['Bundler::GemNotFound', bundle install]}
tests:
  files: ['*_spec.rb', '*_test.rb', 'test_*.rb']
  named: ['{stem}_spec.rb', '{stem}_test.rb', 'test_{stem}.rb']
tools:
  - job: format
    when: &standard [.standard.yml, 'Gemfile: "standard"', "Gemfile: 'standard'"]
    piped: [standardrb, --fix-layout, --force-exclusion, --fail-level=error, --stderr, --stdin, '{file}']
  - job: format
    when: &rubocop [.rubocop.yml, 'Gemfile: rubocop']
    piped: [rubocop, --fix-layout, --force-exclusion, --fail-level=error, --stderr, --stdin, '{file}']

  - job: lint
    when: *standard
    command: [standardrb, --no-fix, --force-exclusion, --format=emacs, '{files}']
    piped: [standardrb, --no-fix, --format=emacs, --stdin, '{file}']
  - job: lint
    when: *rubocop
    unless: *standard
    command: [rubocop, --force-exclusion, --format=emacs, '{files}']
    piped: [rubocop, --format=emacs, --stdin, '{file}']

  - job: test
    when: [.rspec, 'spec/*_helper.rb', 'spec/*_spec.rb', 'spec/*/*_spec.rb']
    command: [rspec]
    related: [{command: [rspec, '{tests}']}]
    finding: ['rspec \S+ # (?P<message>.+)', '(?P<message>An error occurred while loading .+)']
  - job: test
    name: rails test
    when: [bin/rails]
    command: [ruby, bin/rails, test]
    related: [{command: [ruby, bin/rails, test, '{tests}']}]
    finding: &minitest ['(?P<message>[\w:]+#test_.*?)( \[.+\])?:$']
  - job: test
    name: rake test
    when: ['Rakefile: TestTask']
    command: [rake, test]
    related: [{command: [ruby, -Ilib, -Itest, -e, 'ARGV.shift(ARGV.size).each { |test| require test }', '{tests}']}]
    finding: *minitest

example:
  file: app.rb
  others: {Gemfile: '', .rubocop.yml: '', .rspec: '', spec/app_spec.rb: ''}
  programs: {format: rubocop, lint: rubocop, test: rspec}
