"""One look at the checklist can turn up two problems, which are then mended together."""

import re

from watchtower.lens.inference.acts import WORDS, Act, spoken_terms
from watchtower.lens.inference.affinity import Affinity
from watchtower.lens.inference.board import ShownCheck
from watchtower.lens.inference.episodes import Episode
from watchtower.lens.inference.lazy import cached_property
from watchtower.lens.inference.terms import Terms

_LIST_ITEM = re.compile(r"^\s*(?:[-*•|]\s|[・①-⑤]|\**\(?\d[.)、）])|\s\(?[12]\)\s", re.MULTILINE)
_CLEAR_LEAD = 0.4  # in overlap


class Pair:
    """The two checks that fit an episode best."""

    def __init__(
        self, episode: Episode, affinity: Affinity, best: ShownCheck, second: ShownCheck
    ) -> None:
        self._episode, self._affinity = episode, affinity
        self._best, self._second = best, second

    def signs(self, second_content: float) -> dict[str, float]:
        """What speaks for each of them having found a problem of its own."""
        episode = self._episode
        speech = [act for act in episode.lead if act.kind in WORDS][-2:]
        findings = [one for act in speech for one in act.sentences if not one.reassures]
        favoured = {self._favoured(one.terms) for one in findings}
        return {
            "pair_base": 1,
            "several": "!several" in spoken_terms(speech),
            "several_mended": "!several" in spoken_terms(episode.wrap_up),
            "listed": any(len(_LIST_ITEM.findall(act.text)) > 1 for act in speech),
            "furthermore": any("!furthermore" in one.terms for one in findings[1:]),
            "two_changes": len(episode.fix) > 1,
            "two_lines": len(episode.fix) == 1 and len(episode.fix[0].removed) > 1,
            "own_words": self._second in favoured,
            "own_change": self._second in self._owners.values(),
            "second_content": second_content,
            "wordless": not findings,
            "one_run": self._best.is_run and episode.failure is not None,
            "second_unrun": self._second.is_run and not episode.failure,
        }

    def changes_for(self, check: ShownCheck) -> list[Act]:
        """Those that are not clearly the other check's, so that each can be reverted alone."""
        owners = self._owners
        return [act for act in owners if owners[act] in (check, None)] or self._episode.fix

    @cached_property
    def _owners(self) -> dict[Act, ShownCheck | None]:
        fix = self._episode.fix
        return {act: self._favoured(act.difference) if len(fix) > 1 else None for act in fix}

    def _favoured(self, text: Terms) -> ShownCheck | None:
        best, second = (
            self._affinity.overlap(check, text) + (f"!check{check.number}" in text)
            for check in (self._best, self._second)
        )
        if abs(best - second) < _CLEAR_LEAD:
            return None
        return self._best if best > second else self._second
