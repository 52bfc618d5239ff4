"""Asks the judge many questions side by side, and keeps what is well formed in the answers."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import NamedTuple

from watchtower.judge.client import Json, Judge, JudgeError, end_running, list_schema

Progress = Callable[[list[str], str], Iterable[str]]

_SIDE_BY_SIDE = 4
_FAILURES_IN_A_ROW = 3  # after which the judge is taken to be down
_JSON_TYPES: dict[type, Json] = {
    str: {"type": "string"},
    int: {"type": "integer"},
    bool: {"type": "boolean"},
    list: {"type": "array", "items": {"type": "string"}},
}


class Question(NamedTuple):
    instructions: str
    key: str  # of the list in the answer
    fields: dict[str, type | tuple[object, ...]]  # of each item: a type, or the values allowed
    optional: tuple[str, ...] = ()

    @property
    def schema(self) -> Json:
        properties = {
            name: {"enum": list(kind)} if isinstance(kind, tuple) else _JSON_TYPES[kind]
            for name, kind in self.fields.items()
        }
        return list_schema(self.key, properties, self.optional)

    def checked(self, item: object) -> Json:
        """The well-formed fields of `item`; none if a required one is not among them."""
        given = item if isinstance(item, dict) else {}
        sound = {
            name: given[name] for name, kind in self.fields.items() if _fits(given.get(name), kind)
        }
        return sound if self.fields.keys() <= {*sound, *self.optional} else {}


def _fits(value: object, kind: type | tuple[object, ...]) -> bool:
    if isinstance(kind, tuple):
        return value in kind
    if isinstance(value, list) and not all(_fits(item, str) for item in value):
        return False
    return type(value) is kind and value != ""


@dataclass
class Asker:
    judge: Judge
    progress: Progress
    discarded: int = 0  # items of answers
    unanswered: int = 0  # questions
    failure: JudgeError | None = None
    _failures_in_a_row: int = 0

    def ask(
        self, question: Question, materials: list[str], label: str
    ) -> Iterator[tuple[int, list[Json]]]:
        """The well-formed items of each answer, with the index of its material."""
        with ThreadPoolExecutor(_SIDE_BY_SIDE) as pool:
            futures = [pool.submit(self._ask_one, question, material) for material in materials]
            try:
                answers = [
                    future.result()
                    for _, future in zip(self.progress(materials, label), futures, strict=True)
                ]
            except BaseException:  # Ctrl-C does not reach the judges
                pool.shutdown(wait=False, cancel_futures=True)
                end_running()
                raise
        for index, items in enumerate(answers):
            if items is None:
                self.unanswered += 1
            else:
                sound = [item for item in map(question.checked, items) if item]
                self.discarded += len(items) - len(sound)
                yield index, sound

    def _ask_one(self, question: Question, material: str) -> list[object] | None:
        if self._failures_in_a_row >= _FAILURES_IN_A_ROW:
            return None
        try:
            items = self.judge.ask(question.instructions, material, question.schema)[question.key]
            if not isinstance(items, list):
                raise JudgeError(f"answered with {question.key} that are not a list")
        except JudgeError as error:
            self.failure = self.failure or error
            self._failures_in_a_row += 1
            return None
        self._failures_in_a_row = 0
        return items
