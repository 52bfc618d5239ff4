"""Turns counts and history into proposals: prune, replay, the starter checklist."""
