"""Finds design decisions that no decision record covers."""
