"""An agent file and events for it."""

import json
from datetime import UTC, datetime, timedelta

EVENTS = "docs/checklist-health/events.jsonl"
AGENT = ".claude/agents/dev.md"
ITEMS = [
    "No dead code remains",
    "Changelog describes the change",
    "No secrets in the diff",
    "Security concerns mentioned in the summary",
    "Screenshots attached",
]


def checklist(items=ITEMS, heading="Before Merge (DO-CONFIRM) — 5 items"):
    return f"### {heading}\n" + "".join(f"- [ ] {item}\n" for item in items)


def event(run, index, hit=False, **fields):
    """Run `n` happens `n` hours into the year."""
    moment = datetime(2026, 1, 1, tzinfo=UTC) + timedelta(hours=run)
    return {
        "checklist": "dev/Before Merge",
        "item_index": index,
        "item_text": ITEMS[index % len(ITEMS)],
        "workflow_run_id": f"run-{run}",
        "timestamp": moment.isoformat(),
        "hit": hit,
        "confirmed": hit,
    } | fields


def runs(count, hits=()):
    """Every item in each run; `hits` holds (run, index) pairs."""
    every = range(len(ITEMS))
    return [event(run, index, (run, index) in hits) for run in range(count) for index in every]


def lines(events):
    return "".join(json.dumps(one) + "\n" for one in events)
