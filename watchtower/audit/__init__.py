"""What `prune`, `review`, `fold` and `report` do with the evidence: verdicts, edits, a page."""
