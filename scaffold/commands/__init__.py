"""A module for each panel of the help. Each command imports what does its work when it runs."""

from scaffold.commands.flags import DirOption, JsonFlag

__all__ = ["INSPECT", "DirOption", "JsonFlag"]

INSPECT = "Know that hooks work"
