id: shell
name: Shell
manifests: []
signs: [.shellcheckrc, '*.sh', '*.bash', '*.bats']
