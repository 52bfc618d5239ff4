"""Which checklist, and which item of it, a name or an event refers to."""

from collections import defaultdict
from collections.abc import Iterable

from watchtower.health.model import Checklist
from watchtower.health.titles import parse_title, without_pause_point
from watchtower.health.words import key, stems

# How an item turns out, which unrelated items share: "Tests pass", "Lint passes".
_OUTCOMES = stems(
    "attached clean complete confirmed correct done ensure exists green included left ok passes "
    "present ready remains reviewed run succeeds updated valid verified works written"
)


class Directory:
    def __init__(self, checklists: Iterable[Checklist]) -> None:
        self._by_id: dict[str, list[Checklist]] = defaultdict(list)
        self._by_alias: dict[str, list[Checklist]] = defaultdict(list)
        self._positions: dict[tuple[str, str], list[int]] = defaultdict(list)
        for one in checklists:
            for name in (one.full_id, one.short_id):
                self._by_id[name].append(one)
            aliases = (one.full_id, one.short_id, without_pause_point(one.short_id))
            for alias in set(map(key, aliases)):
                self._by_alias[alias].append(one)
            for position, item in enumerate(one.items):
                self._positions[one.id, key(item.text)].append(position)

    def named(self, name: str) -> list[Checklist]:
        """The checklists with this id, allowing for case, punctuation, a type and a count."""
        plain = parse_title(name[:500]).name
        return (
            self._by_id.get(name)
            or self._by_alias.get(key(plain))
            or self._by_alias.get(key(without_pause_point(plain)), [])
        )

    def position(self, checklist: Checklist, text: str, index: int | None = None) -> int | None:
        """Where `text` stands today. `index` only chooses among items that read the same."""
        alike = self._positions.get((checklist.id, key(text)), [])
        positions = [n for n in alike if checklist.items[n].text == text] or alike  # C++ and C#
        return index if index in positions else next(iter(positions), None)


def is_rewording(old: str, new: str) -> bool:
    """Whether over half of the shorter text's telling words survive."""
    before, after = (stems(text) - _OUTCOMES or stems(text) for text in (old, new))
    return 2 * len(before & after) > min(len(before), len(after))
