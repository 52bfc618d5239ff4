"""From the globs that a path matched to the dimensions that it fires.

The commit waits for this module, so it imports nothing.
"""

# A dimension's `paths` and its `exclude`, each as the automaton positions that end those globs.
Selector = tuple[int, int]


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
        """One bit for each dimension, in the checklist's order."""
        included = excluded = 0
        for position in set_bits(matched):
            including, excluding = self._owners[position]
            included |= including
            excluded |= excluding
        return included & ~excluded
