"""What speaks for a chain being a catch, and against it. Each sign runs from 0 to 1.

They rest on the order and kind of steps, which hold in any language; words only add to that.
weights.py says what each one counts for.
"""

import re
from itertools import takewhile

from watchtower.lens.inference import outputs, repairs
from watchtower.lens.inference.acts import WORDS, Act, spoken_terms
from watchtower.lens.inference.chain import Chain
from watchtower.lens.inference.episodes import Episode
from watchtower.lens.inference.following import following
from watchtower.lens.inference.places import is_prose, is_test
from watchtower.lens.inference.terms import stems, topics, union
from watchtower.lens.inference.weights import Signs, ramp, shared
from watchtower.transcripts.steps import Kind

_POLISHING = re.compile(r"""['"\n](?:refactor|style|nit)(?:\(.*?\))?:""")


def signs_of(chain: Chain) -> Signs:
    episode = chain.episode
    return following(chain) | _origin(chain) | _reality(episode) | _answer(chain) | _end(episode)


def _origin(chain: Chain) -> Signs:
    """Did a person find the problem or ask for the change, or did other work bring it up?"""
    episode, person = chain.episode, chain.unserved_person
    heard = person.terms if person else frozenset()
    news = person is not None and not person.is_go_ahead
    said = spoken_terms(episode.lead)
    about = episode.subject | said
    later_work = [act for act in chain.work_since if act not in episode.lead]
    complaints = (act for act in chain.open_when_shown if act.complains and not act.shows)
    known = max((len(stems(act.terms) & about) for act in complaints), default=0)
    return {
        "origin_base": 1,
        "person_open": not person and _serves_person(chain),
        "after_person": bool(chain.people),
        "returns": chain.goes_back,
        "person_leads": news and not chain.ran_its_command,
        "person_echoed": news * shared(topics(heard), about | chain.check.terms, 2),
        "person_complains": not heard.isdisjoint({"!problem", "!outsider", "!repair"}),
        "requested": _requested(chain),
        "edit_and_test": _is_edit_and_test(chain),
        "mends_later_work": chain.rewrites(later_work),
        "known_before": min(1, known / (3 if episode.words else 2)),
        "fixed_already": "!done" in said,
        "planned": bool(episode.failure) and "!planned" in spoken_terms(episode.before[-15:]),
    }


def _reality(episode: Episode) -> Signs:
    """Was there a defect in the project at all?"""
    around = spoken_terms([*episode.lead[-4:], *episode.wrap_up])
    last = [act for act in episode.lead if act.kind in WORDS][-1:]
    calmed = any(one.reassures and not act.complains for act in last for one in act.sentences)
    alarmed = any(act.failed and act.fails for act in episode.probes)
    # Words such as "after all" and "simplify" weigh little against a failure that the fix cured.
    by_words = 0.4 if episode.failure and any(not act.fails for act in episode.reruns) else 1
    return {
        "reality_base": 1,
        "environment": "!environment" in around,
        "machine": bool(episode.failure and outputs.blames_the_machine(episode.failure.output)),
        "already_so": not episode.failure and _was_so_already([*last, *episode.wrap_up]),
        "retracted": ("!retraction" in around) * by_words,
        "came_right": alarmed and not episode.failure,
        "calmed": calmed and not episode.failure,
        "polish": ("!polish" in spoken_terms([*episode.lead[-2:], *episode.wrap_up])) * by_words,
    }


def _answer(chain: Chain) -> Signs:
    """Is the change a repair of the work that the checklist was shown for?"""
    episode, reviewed = chain.episode, chain.reviewed
    told = spoken_terms(episode.lead) | union(act.output_terms for act in episode.probes[-3:])
    work = stems(union(change.difference for change in reviewed))
    paths = episode.paths or [""]
    committed = any(act.commits for act in (*episode.fix, *episode.wrap_up))
    return {
        "same_file": any(path in paths for change in reviewed for path in change.paths),
        "same_lines": chain.rewrites(reviewed),
        "same_matter": shared(work, episode.subject | told, 3) if reviewed else 0.5,
        "answers": shared(told, episode.subject, 2),
        "adjusts_the_tool": all(map(repairs.adjusts_the_tool, episode.fix)),
        "renames": all(repairs.only_renames(change, reviewed) for change in episode.fix),
        "restyles": not episode.failure and repairs.only_restyles(episode.fix),
        "allowance": bool(episode.failure) and all(map(repairs.makes_allowance, episode.fix)),
        "clears_away": not committed and all(map(repairs.only_clears_away, episode.fix)),
        "large": ramp(sum(len(change.added) for change in episode.fix), 12, 42),
        "tests_only": all(map(is_test, paths)) * _worth_of_tests(chain),
        "prose_only": all(map(is_prose, paths)) * _worth_of_prose(chain),
    }


def _end(episode: Episode) -> Signs:
    """How did it turn out?"""
    commit = next((act for act in (*episode.fix, *episode.wrap_up) if act.commits), None)
    last_words = [act for act in episode.sequel if act.kind is Kind.SAY][-1:]
    reply = episode.after[len(episode.sequel) :][:3]
    return {
        "verified": not all(act.fails for act in episode.reruns),
        "replaces": any(change.removed or change.kind is Kind.COMMAND for change in episode.fix),
        "amends": commit is not None and "--amend" in commit.text,
        "filed_as_polish": commit is not None and bool(_POLISHING.search(commit.text)),
        "keeps_editing": ramp(episode.further_changes, 1, 4),
        "still_fails": _still_fails(episode),
        "deferred": "!deferral" in spoken_terms([*episode.before[-2:], *last_words]),
        "disowned": "!reversal" in spoken_terms(reply),
    }


def _serves_person(chain: Chain) -> bool:
    """The agent has not stopped working since a person brought something new."""
    for act in reversed(chain.since_shown):
        if act.commits or act.kind is Kind.SUMMARY:
            break
        if act.kind is Kind.USER:
            return not act.is_go_ahead
    return False


def _was_so_already(acts: list[Act]) -> bool:
    sentences = (one for act in acts if act.kind in WORDS for one in act.sentences)
    return any("!already" in one.terms and not one.complains for one in sentences)


def _requested(chain: Chain) -> float:
    """How much of the change a person named, beyond what was done about it already."""
    episode = chain.episode
    request = next((act for act in reversed(episode.before) if act.kind is Kind.USER), None)
    said = spoken_terms(episode.lead)
    if request is None or stems(request.terms).isdisjoint(episode.subject | said):
        return 0
    done = union(
        act.subject | act.surroundings | act.terms
        for act in episode.before
        if act.position > request.position and (act.commits or act in chain.reviewed)
    )
    left = stems(request.terms) - done
    named = len(left & episode.subject) + len(left & said) / 2
    in_parts = request in chain.people or "!sequel" in request.terms or not episode.words
    return min(1, named / 2) * (1 if in_parts else 0.5)


def _is_edit_and_test(chain: Chain) -> bool:
    """A second try at a failure that was there from the first look is still about that failure."""
    failure = chain.episode.failure
    first_look = takewhile(lambda act: not act.changes, chain.since_shown)
    persists = any(failure and act.fails and act.repeats(failure) for act in first_look)
    return chain.episode.tries_last_change and not persists and not chain.hunch


def _worth_of_tests(chain: Chain) -> float:
    """A test is a repair if the check asks for one, and may be if a run failed."""
    if not chain.check.is_run and chain.check.terms & {"@tests", "@coverage"}:
        return 0
    return 0.55 if chain.episode.failure else 1


def _worth_of_prose(chain: Chain) -> float:
    """A document is repaired if the check is about documents, and may be if a run failed."""
    return 0 if chain.is_about_prose else 0.4 if chain.episode.failure else 1


def _still_fails(episode: Episode) -> float:
    """Half, if only the wording says so: a program may be meant to print an error."""
    failure, reruns = episode.failure, episode.reruns
    if not failure or not reruns or not all(rerun.fails for rerun in reruns):
        return 0
    was, now = stems(failure.output_terms), stems(reruns[-1].output_terms)
    alike = 2 * len(was & now) >= min(len(was), len(now))
    return alike * (1 if reruns[-1].failed or now <= was else 0.5)
