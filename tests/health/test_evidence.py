import json
import random
from datetime import datetime, timedelta, timezone

import pytest

from tests.health.samples import AGENT, ITEMS, checklist, event, lines, runs
from tests.sandbox import CHECKLIST
from watchtower.evidence import run_log
from watchtower.evidence.records import CheckRecord, ListRecord
from watchtower.health.recording import ANALYSIS, as_line
from watchtower.store import events as ledger
from watchtower.store.tallies import Tallies


def column(result, name, checklist=0):
    return [item[name] for item in result["checklists"][checklist]["items"]]


def test_with_no_events_nothing_is_stale(health):
    result = health()
    assert (result["runs"], result["sufficient"]) == (0, False)
    assert column(result, "status") == ["no-data"] * 5


def test_the_denominator_is_the_items_own_opportunities(health):
    result = health(
        [*runs(3, hits={(0, 0)}), event(4, 0, True), event(5, 0, True, confirmed=False)]
    )
    assert column(result, "opportunities") == [5, 3, 3, 3, 3]
    assert column(result, "hits") == [2, 0, 0, 0, 0]
    assert column(result, "false_alarms") == [1, 0, 0, 0, 0]


def test_confirmed_without_a_hit_is_no_hit(health):
    assert column(health([event(0, 0, confirmed=True)]), "hits")[0] == 0


@pytest.mark.parametrize(("count", "sufficient"), [(9, False), (10, True)])
def test_ten_runs_suffice_and_analyses_are_not_runs(health, count, sufficient):
    own = [json.loads(as_line(ANALYSIS, f"own-{n}", "2026-06-01T00:00:00Z")) for n in range(25)]
    result = health(runs(count) + own)
    assert (result["runs"], result["sufficient"]) == (count, sufficient)
    assert column(result, "status")[0] == "stale"
    assert result["gaps"] == result["unmatched"] == []


def test_stale_looks_at_the_last_twenty_runs(health):
    events = [one for one in runs(25, hits={(4, 0), (5, 1)}) if one["item_index"] != 4]
    result = health([*events, event(0, 4)])
    assert column(result, "status") == ["stale", "active", "safety-critical", "stale", "no-data"]


def test_removal_is_never_proposed_for_a_safety_critical_item(health):
    proposed = " ".join(action["what"] for action in health(runs(25))["actions"])
    assert f'Remove or reword dev/Before Merge item 4 ("{ITEMS[3]}")' in proposed
    assert ITEMS[2] not in proposed


@pytest.mark.parametrize(
    ("text", "critical"),
    [
        ("All user input is validated", True),
        ("Queries are parameterized", True),
        ("Backup taken and restored once", True),
        ("No known vulnerabilities in dependencies", True),
        ("Valve is shut (safety-critical)", True),
        ("Does this introduce any security vulnerabilities?", True),
        ("Validate user-supplied URLs before fetching them", True),
        ("Security considerations and areas of concern", False),
        ("Read the notes on past vulnerabilities", False),
        ("Use dependency injection", False),
        ("The author is credited", False),
    ],
)
def test_what_is_safety_critical(text, critical):
    assert CheckRecord(ListRecord("Security notes"), 1, text).is_protected is critical


@pytest.mark.parametrize("seed", range(5))
def test_order_line_endings_and_time_zones_do_not_matter(health, seed):
    chance = random.Random(seed)
    events = runs(30, hits={(9, 0), (10, 1)})
    events += [event(run, 4, issue_type=chance.choice(["Race", "race"])) for run in range(6)]
    expected = health(events)
    assert column(expected, "status")[:2] == ["stale", "active"]
    chance.shuffle(events)
    for one in events:
        zone = timezone(timedelta(hours=chance.randint(-11, 11)))
        moment = datetime.fromisoformat(one["timestamp"]).astimezone(zone)
        one["timestamp"] = moment.isoformat().replace("+00:00", "Z")
    assert health("\ufeff" + "\r\n \r\n".join(map(json.dumps, events))) == expected


def test_runs_at_one_moment_are_ordered_by_id(health):
    events = [one | {"timestamp": "2026-01-01"} for one in runs(30, hits={(0, 0), (9, 1)})]
    assert health(events) == health(events[::-1])


def test_text_outranks_index_after_an_insertion(health, agents):
    agents.write(AGENT, checklist(["Brand new", *ITEMS]))
    result = health(runs(2, hits={(0, 0)}))
    assert column(result, "hits") == [0, 1, 0, 0, 0, 0]
    assert column(result, "status")[0] == "no-data"


def test_markup_and_a_typed_name_still_match(health):
    loose = {
        "checklist": "Dev/before merge (DO-CONFIRM)",
        "item_text": "**No** `dead` code remains.",
    }
    assert column(health([event(0, 3, True) | loose]), "hits") == [1, 0, 0, 0, 0]


@pytest.mark.parametrize("text", ["No dead code is left", None])
def test_the_index_serves_a_reworded_or_unquoted_item(health, text):
    assert column(health([event(0, 0, True, item_text=text)]), "hits")[0] == 1


@pytest.mark.parametrize("removed", ["Linter passes", "No dead links remain"])
def test_a_removed_items_hits_go_to_no_other(health, removed):
    result = health([event(0, 0, True, item_text=removed), event(0, 1, item_text=ITEMS[0])])
    assert column(result, "hits") == [0] * 5
    assert result["unmatched"] == [{"checklist": "dev/Before Merge", "text": removed, "events": 1}]


@pytest.mark.parametrize(
    ("old", "new", "hits"),
    [
        ("Tests pass", "Lint passes", 0),
        ("Docs updated", "Changelog updated", 0),
        ("Unit tests pass", "Integration tests pass", 0),
        ("Tests are green", "All tests pass locally", 1),
        ("Docs updated", "Update the docs and examples", 1),
    ],
)
def test_an_item_put_in_anothers_place_does_not_take_its_hits(health, agents, old, new, hits):
    agents.write(AGENT, checklist([new]))
    result = health([event(0, 0, True, item_text=old)])
    assert (column(result, "hits"), len(result["unmatched"])) == ([hits], 1 - hits)


def test_the_end_of_the_calendar_is_no_crash(health):
    last = [event(run, 0, timestamp="9999-12-31T23:59:59-05:00") for run in range(25)]
    assert health(last)["runs"] == 25


def test_an_event_stays_with_the_file_it_names(health, agents):
    agents.write("other/dev.md", checklist())
    events = [event(0, 0, True, file="other/dev.md"), event(1, 1, True, file="moved/dev.md")]
    assert column(health(events), "hits") == [0, 1, 0, 0, 0]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        (b'{"checklist": "dev/Be', "not one JSON object"),
        (b"[1]", "not one JSON object"),
        (b"<<<<<<< HEAD", "merge conflict"),
        (b'{"a": "\xe9"}', "not UTF-8"),
        ({"hit": "false"}, "hit must be true or false"),
        ({"hit": None}, "hit must be true or false"),
        ({"item_text": ["a"]}, "item_text must be text"),
        ({"timestamp": "01/02/2026"}, "ISO 8601"),
        ({"workflow_run_id": None}, "workflow_run_id"),
        ({"item_text": None, "item_index": None}, "is needed"),
        ({"v": 2}, "newer release"),
    ],
)
def test_a_bad_line_is_reported_by_number_and_counts_nowhere(health, line, reason):
    bad = line if isinstance(line, bytes) else json.dumps(event(9, 0, True) | line).encode()
    good = [lines([event(run, 0, True)]).encode() for run in range(2)]
    result = health(good[0] + b"\n" + bad + b"\n" + good[1])
    [reported] = result["bad_lines"]
    assert reported["line"] == 3 and reason in reported["reason"]
    assert (result["runs"], column(result, "hits")[0]) == (2, 2)


def test_a_quoted_index_and_a_trailing_comma_are_understood(health):
    line = json.dumps(event(0, 1, True, item_index="1", item_text=None))
    assert column(health(line + ",\n"), "hits") == [0, 1, 0, 0, 0]


def test_a_log_of_too_many_kinds_is_skipped_with_a_warning(health, monkeypatch, capsys):
    monkeypatch.setattr(run_log, "MAX_KINDS", 4)
    assert health(runs(1))["runs"] == 0
    assert "over 4 different" in capsys.readouterr().err


SCHEMA = "[run] Validate the schema."
ROWS = "[review] Confirm that a migration handles existing rows."


def shown(day, checks=(SCHEMA, ROWS)):
    return ledger.shown(f"2026-02-{day:02}T10:00:00Z", f"s{day}", "data", checks, f"step{day}")


def caught(day, check, state="recorded", watched=True):
    fields = {"dimension": "data", "check": check, "date": f"2026-02-{day:02}", "state": state}
    sessions = [f"s{day}"] if watched else []
    return ledger.catch("2026-03-01T00:00:00Z", f"{day}{check}", sessions=sessions, **fields)


@pytest.fixture
def dimensions(health, agents):
    agents.write("qa-dimensions.yaml", CHECKLIST)
    return lambda *facts, events=None: health(events, Tallies().apply_all(facts))


def test_a_dimension_counts_the_sessions_that_were_shown_each_check(dimensions):
    facts = [shown(1, [SCHEMA]), shown(2), caught(2, ROWS), caught(1, SCHEMA, "pending")]
    result = dimensions(*facts, events=runs(3))
    assert result["runs"] == 5
    assert result["checklists"][1]["id"] == "qa-dimensions/data"
    assert column(result, "opportunities", 1) == [2, 1]
    assert column(result, "status", 1) == ["stale", "active"]
    assert column(result, "status", 2) == ["no-data"]


@pytest.mark.parametrize("watched", [True, False])
def test_a_catch_before_the_last_twenty_sessions_is_not_recent(dimensions, watched):
    catches = caught(5, SCHEMA, watched=watched), caught(6, ROWS, watched=watched)
    result = dimensions(*map(shown, range(1, 26)), *catches)
    assert column(result, "status", 1) == ["stale", "active"]


def test_checks_that_differ_only_in_symbols_keep_their_own_evidence(dimensions, agents):
    checks = ["[review] C++ builds.", "[review] C# builds."]
    entry = {"paths": ["**"], "severity": "info", "checks": ["C++ builds.", "C# builds."]}
    agents.write("qa-dimensions.yaml", json.dumps({"dimensions": {"data": entry}}))
    result = dimensions(shown(1, checks), caught(1, checks[1]))
    assert (column(result, "hits", 1), column(result, "opportunities", 1)) == ([0, 1], [1, 1])


def test_a_catch_that_nobody_watched_is_still_a_hit(dimensions):
    result = dimensions(caught(1, SCHEMA, watched=False), caught(1, "[run] Gone"))
    assert (column(result, "hits", 1), column(result, "opportunities", 1)) == ([1, 0], [1, 0])
    assert [one["text"] for one in result["unmatched"]] == ["[run] Gone"]
