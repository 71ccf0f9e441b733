id: dotnet
name: .NET
manifests: ['*.sln', '*.slnx', '*.csproj', '*.fsproj']
aliases: [csharp]
