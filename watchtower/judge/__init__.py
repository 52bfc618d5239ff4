"""Asks a model of the user's choosing."""
