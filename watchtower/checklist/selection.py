"""From a change to the dimensions that it fires.

The commit waits for this module, so it imports no library.
"""

from watchtower.checklist.automaton import Automaton

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Mapping

    # Gives the added and removed lines of the paths asked for. One that it leaves out is unknown,
    # and counts as holding any text.
    ChangedLines = Callable[[list[str]], Mapping[str, bytes]]

# A dimension's `paths` and its `exclude`, each as the automaton positions that end those globs.
Selector = tuple[int, int]
# Its `unless_changed` in the same way, and its `contains`.
Condition = tuple[int, tuple[bytes, ...]]
# The items of `Automaton.group`. Not a dict, because its keys are long and slow to hash.
Groups = list[tuple[int, list[str]]]


def set_bits(number: int) -> list[int]:
    """Their indexes, highest first."""
    indexes = []
    while number:
        indexes.append(number.bit_length() - 1)
        number ^= 1 << indexes[-1]
    return indexes


class Selection:
    def __init__(self, selectors: list[Selector]) -> None:
        self._owners: dict[int, list[int]] = {}
        for index, selector in enumerate(selectors):
            for role, endings in enumerate(selector):
                for position in set_bits(endings):
                    self._owners.setdefault(position, [0, 0])[role] |= 1 << index

    def fired(self, matched: int) -> int:
        """One bit for each dimension whose paths match, in the checklist's order."""
        included = excluded = 0
        for position in set_bits(matched):
            including, excluding = self._owners.get(position, (0, 0))
            included |= including
            excluded |= excluding
        return included & ~excluded


def matching_paths(
    automaton: Automaton,
    selection: Selection,
    conditions: dict[int, Condition],
    paths: list[str],
    changed_lines: "ChangedLines | None",
) -> dict[int, Groups]:
    """For each dimension that fires, by index: its paths, grouped as `Automaton.group` does."""
    fired: dict[int, Groups] = {}
    every_match = 0
    for matched, group in automaton.group(paths).items():
        every_match |= matched
        for index in set_bits(selection.fired(matched)):
            fired.setdefault(index, []).append((matched, group))
    wanted = {}
    for index, (unless_changed, texts) in conditions.items():
        if every_match & unless_changed:
            fired.pop(index, None)
        elif texts and index in fired:
            wanted[index] = texts
    if wanted and changed_lines:
        asked = {path for index in wanted for _, group in fired[index] for path in group}
        lines = changed_lines(sorted(asked))
        for index, texts in wanted.items():
            fired[index] = [
                (matched, kept)
                for matched, group in fired[index]
                if (kept := [path for path in group if _holds(lines.get(path), texts)])
            ]
    return {index: fired[index] for index in sorted(fired) if fired[index]}


def _holds(lines: bytes | None, texts: tuple[bytes, ...]) -> bool:
    return lines is None or any(text in lines for text in texts)
