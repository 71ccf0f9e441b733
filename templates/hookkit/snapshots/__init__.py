"""Saves what git could not bring back, tells what a call changed, and reverts it.

`survey` takes a `Moment` of a project into its `Vault`. `changes` compares two moments, `losses`
says which changes lost work, and `journal` keeps a record for each call, which `undo` reverts.
"""
