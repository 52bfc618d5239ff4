"""The signs that the agent was working through the checklist, and not on something else."""

from itertools import takewhile

from watchtower.lens.inference.acts import WORDS, spoken_terms
from watchtower.lens.inference.chain import Chain
from watchtower.lens.inference.terms import stems, union
from watchtower.lens.inference.weights import Signs, ramp, shared
from watchtower.transcripts.steps import Kind


def following(chain: Chain) -> Signs:
    episode, failure = chain.episode, chain.episode.failure
    in_common = failure and chain.check.terms & (failure.terms | chain.hunch)
    unlike = bool(failure) and not in_common and not chain.ran_its_command
    first_run = _is_first_run(chain)
    worked = chain.reviewed or any(act.changes for act in chain.check.earlier)
    named = _names_checklist(chain)
    drift = 0.4 if named else 1  # distance matters less if the agent says that it is coming back
    return {
        "base": 1,
        "unrun": chain.check.is_run and not (failure or episode.trial or _ran_for(chain)),
        "at_once": not chain.people and not chain.work_since,
        "checklist_named": named,
        "failure": failure is not None,
        "first_run": first_run,
        "complaint": episode.complaint is not None,
        "its_command": chain.ran_its_command,
        "tried": not failure and episode.trial is not None,
        "located": any(path in act.output for act in episode.probes for path in episode.paths),
        "far": drift * ramp(len(chain.since_shown), 8, 28),
        "work_between": drift * ramp(len(chain.work_since), 1, 5),
        "foreign": chain.board.is_foreign(chain.check.dimension),
        # A command can change files without naming them.
        "nothing_changed": not worked and not any(act.runs for act in chain.before_shown),
        "unled": not episode.words and not episode.probes,
        "onward": "!onward" in spoken_terms(episode.lead) and not (named or chain.goes_back),
        "carries_on": _carries_on(chain),
        "routine": bool(failure and chain.board.ran_before(failure, chain.check.showing.position)),
        "other_failure": unlike * (0.4 if first_run and chain.check.is_run else 1),
    }


def _names_checklist(chain: Chain) -> bool:
    """Other than to say that it is done with."""
    turn = takewhile(lambda act: act.kind is not Kind.USER, chain.since_shown[:-9:-1])
    speech = [act for act in (*turn, *chain.episode.lead) if act.kind in WORDS] + chain.people[-1:]
    mentions = [one for act in speech for one in act.sentences if "!checklist" in one.terms]
    return bool(mentions) and not any(one.reassures for one in mentions)


def _ran_for(chain: Chain) -> bool:
    """The check's own command came last, and left its output for the agent to judge."""
    episode = chain.episode
    return any(map(chain.check.asks_for, filter(None, (episode.inconclusive, episode.fix[0]))))


def _is_first_run(chain: Chain) -> bool:
    """The checklist, a failure and the fix follow one another, with no other run or change."""
    episode, since = chain.episode, chain.since_shown
    if not episode.failure or len(since) > 3 or any(act.changes or act.fails for act in since):
        return False
    return episode.failure is [act for act in episode.probes if act.runs or act.fails][-1]


def _carries_on(chain: Chain) -> float:
    """The agent was already about this when the checklist came."""
    episode = chain.episode
    pending = (act for act in chain.open_when_shown[:6] if not act.shows and not act.runs)
    announced = frozenset() if episode.failure else stems(union(act.terms for act in pending))
    return shared(announced, episode.difference | spoken_terms(episode.lead), 4)
