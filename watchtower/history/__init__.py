"""What a repository's past commits say about its checklist: replay, misses and drafts."""
