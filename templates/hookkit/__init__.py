"""The runtime that every hook shares. Standard library only, Python 3.9 and newer.

A hook is a new process on every call, so imports are most of its time. Modules on a common
path therefore import `re`, `json`, `subprocess` and the like only inside the function that
needs them, and take the names for annotations from `system.hints`.
"""
