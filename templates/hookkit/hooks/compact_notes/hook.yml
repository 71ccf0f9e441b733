id: compact-notes
summary: Saves the working state before a compaction, for the context hook to restore.
handlers:
  - {event: PreCompact, timeout: 20, onFailure: continue}
  - {event: SubagentStop, timeout: 5, onFailure: continue}
