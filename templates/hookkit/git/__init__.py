"""Running git, reading its status, and foreseeing what a command line does to a checkout."""
