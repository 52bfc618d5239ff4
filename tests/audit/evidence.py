"""Ledger events and checklists for the tests of pruning and the report."""

import json
from datetime import UTC, datetime, timedelta

from watchtower.checklist.load import parse
from watchtower.evidence.lists import dimension_lists
from watchtower.evidence.model import Evidence
from watchtower.evidence.reading import count
from watchtower.evidence.run_log import Log
from watchtower.store import events
from watchtower.store.tallies import Tallies

HOSTILE = (
    '<script>alert(1)</script><img src=x onerror="alert(2)"> | a \x1b[2J\x1b]0;t\x07[red]b\u202e'
)


def days_ago(days):
    return (datetime.now(UTC) - timedelta(days=days)).strftime("%Y-%m-%dT%H:%M:%SZ")


def runs(count, *fired, ago=1):
    return [events.run(days_ago(ago), fired) for _ in range(count)]


def showings(count, dimension, checks=("[review] Check 1.",), ago=1):
    sessions = (f"session-{ago}-{number}" for number in range(count))
    return [events.shown(days_ago(ago), one, dimension, checks, one) for one in sessions]


def catch(dimension, state="recorded", check="[review] Check 1.", ago=1, **fields):
    at = days_ago(ago)
    identity = events.digest(dimension, state, check, ago, fields)
    return events.catch(
        at, identity, dimension=dimension, check=check, date=at[:10], state=state, **fields
    )


def verdict(target, ago, word="keep", note=""):
    return events.review(days_ago(ago), target, word, "") | {"note": note}  # not cleaned


def dimension(name, severity="moderate", checks=1, paths=("src/",)):
    lines = [f"{json.dumps(name)}:", f"  paths: {json.dumps(paths)}", f"  severity: {severity}"]
    lines += ["  checks:", *(f"    - Check {number}." for number in range(1, checks + 1))]
    return "".join(f"  {line}\n" for line in lines)


def checklist(*dimensions):
    return "dimensions:\n" + "".join(dimensions)


def counted(history, *dimensions):
    """The evidence of `history`, for a checklist that was there before it."""
    parsed = parse(checklist(*dimensions).encode())
    evidence = Evidence(parsed, Tallies().apply_all(history), Log(), dimension_lists(parsed))
    return count(evidence, parsed.quoted_checks, ())


def fill_with(text, sandbox):
    """Put `text` wherever somebody's words can reach the page."""
    entry = {"paths": [text], "severity": "high", "checks": [text]}
    sandbox.write("qa-dimensions.yaml", json.dumps({"dimensions": {text: entry}}))
    orphan, links = f"old {text}", [{"role": text, "at": text, "text": text}]
    catches = [
        catch(orphan, state, text, note=text, evidence=links, source=text)
        for state in ("recorded", "pending")
    ]
    sandbox.store.record([*runs(10, orphan), *catches, verdict(orphan, 1, text, text)])
