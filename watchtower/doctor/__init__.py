"""Finds whatever keeps evidence from being recorded, and says what to do about it."""
