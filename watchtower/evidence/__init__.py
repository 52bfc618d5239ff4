"""One record for each check, and what the records support."""
