"""Runs hooks: stdin, deadlines, failures, output and exit codes."""
