"""A module for each panel of the help. Each command imports what does its work when it runs."""
