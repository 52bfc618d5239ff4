"""What git and the coding agents call. Nothing here may fail its caller."""
