"""Puts pending catches to the judge, records its verdicts, and tries again after a failure."""

import json
import time
from collections.abc import Callable, Collection
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from watchtower import clock, errors
from watchtower.errors import WatchtowerError
from watchtower.files import LockBusy, locked, write_atomically
from watchtower.git.repo import Repo
from watchtower.judge.choice import for_sessions
from watchtower.judge.client import Judge, JudgeError
from watchtower.lens.questions import INSTRUCTIONS, SCHEMA, Judgement, Question, open_questions
from watchtower.store import events
from watchtower.store.catches import NOTE_LIMIT, RECORDED, WITHDRAWN
from watchtower.store.events import Event
from watchtower.store.store import Store
from watchtower.store.tallies import Tallies
from watchtower.text import one_line

_FIRST_WAIT_SECONDS = 60
_LONGEST_WAIT_SECONDS = 6 * 3600


class Setback(NamedTuple):
    """The judge's failures since it last answered everything."""

    failures: int = 0
    retry_at: float = 0
    reason: str = ""
    version: int = 1


def retry_judgements(repo: Repo) -> None:
    """Ask about whatever still waits, unless the judge failed too recently."""
    judge = for_sessions(repo)
    if judge and last_setback(repo).retry_at <= time.time():
        with suppress(LockBusy):
            try:
                settle(Store(repo), judge)
            except JudgeError as error:
                errors.warn(f"doubtful catches stay pending: {error}")


def judge_sessions(
    store: Store, tallies: Tallies, sessions: Collection[str], warn: Callable[[str], None]
) -> bool:
    """Whether a judge was asked about `sessions`. Its failure only leaves catches pending."""
    if not _questions(tallies, sessions):
        return False
    try:
        if (judge := for_sessions(store.repo)) is None:
            return False
        settle(store, judge, sessions)
    except WatchtowerError as error:
        warn(f"doubtful catches stay pending: {error}")
    return True


def settle(store: Store, judge: Judge, sessions: Collection[str] | None = None) -> list[Judgement]:
    """Ask about the doubtful catches of `sessions`, or of all, until the judge first fails."""
    # One asker at a time, reading the questions under the lock, so that none is paid for twice.
    with locked(store.repo.data_dir / "judge.lock", timeout=judge.seconds):
        questions, setback = _questions(store.peek(), sessions), last_setback(store.repo)
        # Each retry starts further on, so one question that always fails holds up no other.
        turn = setback.failures % max(1, len(questions))
        verdicts = []
        try:
            for question in questions[turn:] + questions[:turn]:
                verdicts += _ask(store, judge, question)
        except JudgeError as error:
            wait = min(_FIRST_WAIT_SECONDS * 2**setback.failures, _LONGEST_WAIT_SECONDS)
            setback = Setback(setback.failures + 1, time.time() + wait, error.cause)
            write_atomically(_setback_path(store.repo), json.dumps(setback._asdict()).encode())
            raise
        _setback_path(store.repo).unlink(missing_ok=True)
        return verdicts


def last_setback(repo: Repo) -> Setback:
    with suppress(OSError, ValueError, TypeError):
        return Setback(**json.loads(_setback_path(repo).read_bytes()))
    return Setback()


def _setback_path(repo: Repo) -> Path:
    return repo.data_dir / "judge-retry.json"


def _questions(tallies: Tallies, sessions: Collection[str] | None) -> list[Question]:
    return [
        question
        for question in open_questions(tallies)
        if sessions is None or any(s in sessions for c in question.cases for s in c.sessions)
    ]


def _ask(store: Store, judge: Judge, question: Question) -> list[Judgement]:
    verdicts = question.verdicts(judge.ask(INSTRUCTIONS, question.material, SCHEMA))
    with store.catches_lock():
        # A person or a later close may have changed the catch in the meantime.
        current = store.peek().catches
        store.record(_verdict_event(v) for v in verdicts if current.get(v.catch.id) == v.catch)
    if len(verdicts) < len(question.cases):
        raise JudgeError("gave an answer that does not fit what it was shown")
    return verdicts


def _verdict_event(verdict: Judgement) -> Event:
    now = clock.timestamp()
    text = f"A catch: {one_line(verdict.quote, NOTE_LIMIT)}" if verdict.caught else "Not a catch."
    return events.catch(
        now,
        verdict.catch.id,
        state=RECORDED if verdict.caught else WITHDRAWN,
        source="judged",
        evidence=[*verdict.catch.evidence, {"role": "judged", "at": now, "text": text}],
    )
