"""What a hook is given and what it answers, in terms that no agent owns."""
