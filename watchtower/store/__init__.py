"""The ledger of events, and the totals derived from it."""
