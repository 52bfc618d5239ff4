"""Loads, matches and prints `qa-dimensions.yaml`."""
