"""Comments that hold a decision, each of another kind."""

FORMAT = """\
# The header is written to disk little-endian, because older versions
# read the same file format.
FORMAT_VERSION = 2
"""
LOCKS = """\
def save():
    # The index lock is taken before the journal lock; otherwise two writers would deadlock.
    pass
"""
CACHE = """\
# We keep the cache in SQLite rather than JSON files, because concurrent writers corrupt them.
connection = None
"""
