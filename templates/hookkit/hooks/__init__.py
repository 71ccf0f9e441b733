"""A folder a hook. Its main.py becomes the script in a repo."""
