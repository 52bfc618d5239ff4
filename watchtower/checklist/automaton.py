"""Matches paths against many globs at once, in time linear in the length of the path.

Every position of every glob is one bit of an integer, so one step on a character advances all
globs together (the Shift-And method). Steps are remembered, which makes a long list of similar
paths cost one dictionary look-up a character.

The commit waits for this module, so it imports nothing until a path needs it.
"""

# For each character, the positions that consume it; then the positions that consume any but `/`,
# loop on any but `/`, loop on any, open a `**/`, start a glob, and end one.
Tables = tuple[dict[str, int], int, int, int, int, int, int]

_REMEMBERED_STATES = 20_000


def compose_accents(text: str) -> str:
    """A name from macOS may hold `é` as `e` and an accent, where a keyboard types one character."""
    import unicodedata

    return unicodedata.normalize("NFC", text)


class _State(dict[str, "_State"]):
    """The live positions, and the state that each character seen so far leads to."""

    __slots__ = ("matched", "positions")
    positions: int
    matched: int


class Automaton:
    def __init__(self, tables: Tables) -> None:
        self._literals, self._one, self._star, self._globstar = tables[:4]
        self._optional, starts, self._ends = tables[4:]
        self._starts = self._skipping_optional(starts)
        self._states: dict[int, _State] = {}

    def group(self, paths: list[str]) -> dict[int, list[str]]:
        """The paths that match any glob, grouped by the last positions of the globs they match."""
        groups: dict[int, list[str]] = {}
        folders: dict[str, tuple[_State, int]] = {}
        for path in paths:
            if len(self._states) > _REMEMBERED_STATES:
                self._forget()
                folders.clear()
            composed = path if path.isascii() else compose_accents(path)
            cut = composed.rfind("/") + 1
            name = composed[:cut]
            folder, settled = folders.get(name) or folders.setdefault(name, self._enter(name))
            if matched := self._walk(folder, composed[cut:]).matched | settled:
                groups.setdefault(matched, []).append(path)
        return groups

    def _enter(self, folder: str) -> tuple[_State, int]:
        """Globs that match the folder's whole subtree are set apart, so folders share states."""
        positions = self._walk(self._state(self._starts), folder).positions
        settled = positions & self._ends & self._globstar
        return self._state(positions ^ settled), settled

    def _walk(self, state: _State, text: str) -> _State:
        for character in text:
            following = state.get(character)
            if following is None:
                following = state[character] = self._state(self._step(state.positions, character))
            state = following
        return state

    def _step(self, positions: int, character: str) -> int:
        consumers, loops = self._literals.get(character, 0), self._globstar
        if character != "/":
            consumers, loops = consumers | self._one, loops | self._star
        return self._skipping_optional((positions & consumers) << 1 | positions & loops)

    def _skipping_optional(self, positions: int) -> int:
        """`**/` takes two positions: enter its loop, or jump over it."""
        opened = positions & self._optional
        return positions | opened << 1 | opened << 2

    def _state(self, positions: int) -> _State:
        state = self._states.get(positions)
        if state is None:
            state = self._states[positions] = _State()
            state.positions, state.matched = positions, positions & self._ends
        return state

    def _forget(self) -> None:
        for state in self._states.values():
            state.clear()  # states refer to each other; this frees them without the collector
        self._states.clear()
