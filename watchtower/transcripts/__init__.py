"""Reads each coding agent's files as one stream of steps."""
