id: minimal
rank: 1
summary: Only the guard, for files, disks, secrets and git.
hooks: [guard]
packs: [files, disks, secrets, git]
