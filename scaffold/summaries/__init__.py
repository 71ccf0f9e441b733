"""The set-up commands as people meet them: what each asks and prints."""
