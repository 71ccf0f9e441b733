"""An adapter an agent: its payloads in, its replies out."""
