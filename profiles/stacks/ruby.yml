id: ruby
name: Ruby
manifests: [Gemfile, '*.gemspec']
