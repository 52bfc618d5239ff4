"""Decides which check caught a bug in an agent session."""
