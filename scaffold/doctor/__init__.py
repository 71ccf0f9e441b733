"""`claude-hooks doctor`: finds hooks that will not do what they were written to do.

settings.py and scripts/ read, and never run, what a project has. checks/ judges it against the
contract, findings.yml words the result, and repair.py applies the edits that findings carry.
"""
