"""Mending what git's merges leave of the files that we generate."""
