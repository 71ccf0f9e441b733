"""What the set-up commands print."""
