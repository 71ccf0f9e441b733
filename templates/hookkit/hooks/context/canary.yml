- does: a session that starts with team notes
  files: {.claude/notes.md: "A canary note.\n"}
  tells: A canary note.
