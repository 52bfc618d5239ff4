"""The whole loop in a scratch repository, driven only through git and our own commands."""
