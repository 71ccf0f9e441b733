id: javascript
name: JavaScript/TypeScript
manifests: [package.json]
aliases: [js, ts, typescript, node]
