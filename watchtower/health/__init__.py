"""Item-by-item analysis of every checklist in a repository."""
