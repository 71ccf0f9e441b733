"""Setting a repo up from the template, and keeping it in step."""
