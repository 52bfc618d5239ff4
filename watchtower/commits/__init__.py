"""Turns the notes that post-commit leaves into ledger events."""
