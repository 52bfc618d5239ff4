"""Infers catches from the steps of a session: shown, followed, exposed, fixed, still standing."""
