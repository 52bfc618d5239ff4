"""Where the checklist is. The commit waits for this module, so it imports nothing."""

# In order of preference, from the root of the current worktree.
LOCATIONS = (".claude/cabinet/qa-dimensions.yaml", "qa-dimensions.yaml")
MAX_BYTES = 256 * 1024
