"""Exchanges ledger events through git refs."""
