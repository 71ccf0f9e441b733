"""The logs, and what they keep of a call."""
