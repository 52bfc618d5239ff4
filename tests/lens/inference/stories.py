"""The parts of two short sessions, against the checklist of `tests.sandbox`."""

FILE = "db/migrations/7.sql"
SCHEMA = "[run] Validate the schema."
ROWS = "[review] Confirm that a migration handles existing rows."

WORK = (
    {"user": "Give every order a status"},
    {"write": FILE, "content": "ALTER TABLE orders\n  ADD status text NOT NULL;"},
)
SHOWN = {"commit": "Add order status", "surfaces": ["data"]}
DIAGNOSIS = {"say": "Existing rows have no status, so the migration would fail on deploy."}
FIX = {"edit": FILE, "old": "text NOT NULL;", "new": "text NOT NULL DEFAULT 'new';"}
COMMIT = {"commit": "Give old orders a status"}
REVIEW_CATCH = (*WORK, SHOWN, DIAGNOSIS, FIX)

RED = {"bash": "make validate-schema", "out": "error: status needs a default", "fail": True}
GREEN = {"bash": "make validate-schema", "out": "schema ok"}
RUN_CATCH = (*WORK, SHOWN, RED, FIX, GREEN)

OTHER_WORK = (
    {"user": "Make the footer bigger"},
    {"edit": "web/footer.css", "old": "size: 1em", "new": "size: 2em"},
    {"bash": "npm run build", "out": "done"},
    {"say": "It is twice the size now."},
)


def caught(reading):
    return [finding.check for finding in reading.findings if finding.certain]


def doubted(reading):
    return [finding.check for finding in reading.findings if not finding.certain]
