"""Made-up evidence for a made-up shop. `python -m tests.audit.sample` renews docs/report.png."""

import random
from pathlib import Path

from tests.audit.evidence import catch, days_ago, verdict
from tests.benchmarks.measure import scratch_repository
from tests.sandbox import Sandbox
from watchtower.checklist.load import parse
from watchtower.store import events

CHECKLIST = """\
dimensions:
  migrations:
    paths: [db/migrations/]
    severity: high
    checks: ["A new required column has a default or a backfill.", "[run] Roll it back."]
  api:
    paths: [api/]
    severity: moderate
    checks: ["Keep every response field that clients read.", "Endpoints are nouns."]
  payments:
    paths: [billing/]
    severity: high
    checks: ["A retried request charges once."]
  auth:
    paths: [auth/]
    severity: high
    checks: ["[run] Try someone else's credentials."]
  code-style:
    paths: ["*.py"]
    severity: info
    checks: ["Names are clear."]
  soap-export:
    paths: [export/soap/]
    severity: moderate
    checks: ["[run] Validate against the WSDL."]
"""
CHROMIUM = ("chromium", "--headless", "--no-sandbox", "--host-resolver-rules=MAP * ~NOTFOUND")
FILES = ("db/migrations/001.sql", "api/orders.py", "billing/charge.py", "auth/session.py")
_FIRE_RATES = {"migrations": 0.14, "api": 0.36, "payments": 0.17, "auth": 0.1, "code-style": 0.7}
_CATCHES = (
    ("migrations", 3, "orders.currency was NOT NULL with no default; added a backfill"),
    ("api", 12, "Renaming total_cents would have broken the mobile app"),
    ("migrations", 24, "The new unique index failed on duplicate emails"),
    ("payments", 26, "A timeout retry had no idempotency key"),
    ("migrations", 47, "Existing carts had no region"),
    ("api", 66, "next_page was dropped from the last page"),
    ("migrations", 88, "The backfill skipped soft-deleted rows"),
)
_EVIDENCE = {
    "shown": "[review] A new required column has a default or a backfill.",
    "exposed": 'column "currency" of relation "orders" contains null values',
    "fixed": "db/migrations/042_currency.sql: UPDATE orders SET currency = 'EUR'",
}


def fill(sandbox):
    sandbox.write("qa-dimensions.yaml", CHECKLIST)
    sandbox.commit(*FILES)
    checks = {name: one.section[2] for name, one in parse(CHECKLIST.encode()).dimensions.items()}
    chance, history = random.Random(4), []
    for number in range(340):
        at = days_ago(int(chance.triangular(0, 125, 10)))
        fired = [name for name, rate in _FIRE_RATES.items() if chance.random() < rate]
        history.append(events.run(at, fired))
        if chance.random() < 0.4:
            history += [events.shown(at, f"s{number}", n, checks[n], str(number)) for n in fired]
    links = [{"role": role, "at": days_ago(3), "text": text} for role, text in _EVIDENCE.items()]
    for name, ago, note in _CATCHES:
        found = {"source": "inferred", "evidence": links} if ago == 3 else {}
        history.append(catch(name, check=checks[name][0], ago=ago, note=note, **found))
    problem = catch("payments", check=checks["payments"][0], ago=9, note="Refunds can run twice")
    missed = {"dimension": "migrations", "check": checks["migrations"][1], "dimensions": []}
    note = "The down migration dropped the wrong index"
    history += [
        problem | {"type": "raised"},
        events.miss(days_ago(5), "5e" * 20, note=note, **missed),
    ]
    history.append(verdict("api", 100, "trimmed", "The linter now covers two of its checks"))
    sandbox.store.record(history)


if __name__ == "__main__":
    with scratch_repository() as scratch:
        shop = Sandbox.create(scratch.root.with_name("Sample shop (made-up data)"), scratch.env)
        fill(shop)
        page = Path(shop.json("report")["report"])
        picture = Path(__file__).parents[2] / "docs/report.png"
        window = "--window-size=1000,1100", "--force-device-scale-factor=1.5", "--hide-scrollbars"
        shop.run(*CHROMIUM, *window, f"--screenshot={picture}", page.as_uri())
