id: dotnet
name: .NET
manifests: ['*.sln', '*.slnx', '*.csproj', '*.fsproj']
aliases: [csharp]
files: ['*.cs', '*.fs']
env: {DOTNET_CLI_TELEMETRY_OPTOUT: '1', DOTNET_NOLOGO: '1', DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE: '1'}
says: {skipped: [NETSDK1004, dotnet tool restore]}
tools:
  - job: format
    name: CSharpier
    files: ['*.cs']
    when: ['.config/dotnet-tools.json: csharpier', 'dotnet-tools.json: csharpier']
    command: [dotnet, csharpier, format, '{file}']
  - job: format
    name: dotnet format
    files: ['*.cs']
    unless: ['.csharpierrc*']
    command: [dotnet, format, whitespace, --folder, --include, '{file}']

  - job: lint
    name: dotnet format
    files: ['*.cs']
    when: ['*.csproj']
    command: [dotnet, format, '{config}', --no-restore, --verify-no-changes, --include, '{files}']
    fails: [2]
    finding: ['(?P<file>.+?)\((?P<line>\d+),\d+\): (?P<message>(error|warning) .+?)( \[.+\])?$']

  - job: types
    name: dotnet build
    when: ['*.csproj', '*.fsproj']
    command: [dotnet, build, '{config}', --no-restore, --verbosity, quiet]
    finding: [&compiler '(?P<file>.+?\.[cf]s)\((?P<line>\d+),\d+\): error (?P<message>.+?)( \[.+\])?$']

  # A project's tests live in another project, which only the solution ties to it.
  - job: test
    name: dotnet test
    when: ['*.sln', '*.slnx', '*.csproj: Microsoft.NET.Test.Sdk', '*.fsproj: Microsoft.NET.Test.Sdk']
    command: [dotnet, test, '{config}', --no-restore]
    related: [{command: [dotnet, test, '{config}', --no-restore, --filter, 'FullyQualifiedName~{stem}']}]
    passes: [0, 8]
    fails: [1, 2]
    finding: ['\s*[Ff]ailed (?P<message>\S+).* [\[(][<\d ]+m?s', *compiler]

example:
  file: App.cs
  others: {App.csproj: '', App.sln: ''}
  programs: {format: dotnet, lint: dotnet, test: dotnet}
  finding: '%s(%s,1): warning %s'
