- does: the end of a turn
  writes: {.claude/logs/heartbeat.json: sessions}
