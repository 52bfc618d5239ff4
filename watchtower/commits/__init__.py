"""Counts commits: those that post-commit noted, and those that no hook saw."""
