"""The template: where it comes from, what it offers, and rendering it."""
