"""Puts hooks in place, checks them, and takes them out."""
