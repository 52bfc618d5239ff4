"""Tails agent transcripts and closes sessions."""
