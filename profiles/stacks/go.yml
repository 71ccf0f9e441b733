id: go
name: Go
manifests: [go.mod, go.work]
