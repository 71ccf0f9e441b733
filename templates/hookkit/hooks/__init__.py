"""One folder for each hook. Its main.py becomes the script in a repo."""
