"""`watchtower health` on a million events, in runs of ordinary size and one event to a run."""

import random
from datetime import UTC, datetime, timedelta

import orjson

from tests.benchmarks.measure import cost, report, scratch_repository
from tests.sandbox import WATCHTOWER

EVENTS = 1_000_000
CHECKLISTS = 25
ITEMS = 8


def item_text(checklist, item):
    return f"Confirm that part {item} of stage {checklist} behaves as its specification says"


def definitions():
    return "\n".join(
        f"### Stage {checklist} (DO-CONFIRM)\n"
        + "".join(f"- [ ] {item_text(checklist, item)}\n" for item in range(ITEMS))
        for checklist in range(CHECKLISTS)
    )


def events(per_run):
    chance = random.Random(1)
    for _ in range(EVENTS // per_run):
        checklist = chance.randrange(CHECKLISTS)
        run = f"{chance.getrandbits(144):036x}"
        moment = datetime(2026, 1, 1, tzinfo=UTC) + timedelta(seconds=chance.randrange(30_000_000))
        for item in chance.sample(range(ITEMS), per_run):
            event = {
                "checklist": f"reviewer/Stage {checklist}",
                "item_index": item,
                "item_text": item_text(checklist, item),
                "workflow_run_id": run,
                "timestamp": moment,
                "hit": chance.random() < 0.05,
                "confirmed": chance.random() < 0.8,
                "issue_type": "race condition" if chance.random() < 0.01 else None,
            }
            yield orjson.dumps(event) + b"\n"


def main():
    with scratch_repository() as sandbox:
        sandbox.write(".claude/agents/reviewer.md", definitions())
        log = sandbox.write("docs/checklist-health/events.jsonl")
        for per_run in (ITEMS, 1):
            with log.open("wb") as file:
                file.writelines(events(per_run))
            label = f"health, {EVENTS:,} events in {EVENTS // per_run:,} runs"
            report(label, cost(sandbox, WATCHTOWER, "health"))


if __name__ == "__main__":
    main()
