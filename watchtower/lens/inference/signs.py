"""What speaks for a chain being a catch, and against it. Each sign runs from 0 to 1.

They rest on the order and kind of steps, which hold in any language; words only add to that.
weights.py says what each one counts for.
"""

from itertools import takewhile

from watchtower.lens.inference import outputs, repairs
from watchtower.lens.inference.acts import WORDS, Act, spoken_terms
from watchtower.lens.inference.chain import Chain
from watchtower.lens.inference.episodes import Episode
from watchtower.lens.inference.places import is_prose, is_test
from watchtower.lens.inference.terms import Terms, stems, topics, union
from watchtower.transcripts.steps import Kind

Signs = dict[str, float]


def signs_of(chain: Chain) -> Signs:
    episode = chain.episode
    return _following(chain) | _origin(chain) | _reality(episode) | _answer(chain) | _end(episode)


def _following(chain: Chain) -> Signs:
    """Was the agent working through the checklist?"""
    episode, failure = chain.episode, chain.episode.failure
    in_common = failure and chain.check.terms & (failure.terms | _hunch(chain))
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
        "far": drift * _ramp(len(chain.since_shown), 8, 28),
        "work_between": drift * _ramp(len(chain.work_since), 1, 5),
        "foreign": chain.board.is_foreign(chain.check.dimension),
        # A command can change files without naming them.
        "nothing_changed": not worked and not any(act.runs for act in chain.before_shown),
        "unled": not episode.words and not episode.probes,
        "onward": "!onward" in spoken_terms(episode.lead) and not (named or _goes_back(chain)),
        "carries_on": _carries_on(chain),
        "routine": bool(failure and chain.board.ran_before(failure, chain.check.showing.position)),
        "other_failure": unlike * (0.4 if first_run and chain.check.is_run else 1),
    }


def _origin(chain: Chain) -> Signs:
    """Did a person find the problem or ask for the change, or did other work bring it up?"""
    episode, person = chain.episode, chain.unserved_person
    heard = person.terms if person else frozenset()
    news = person is not None and not person.is_go_ahead
    said = spoken_terms(episode.lead)
    about = episode.subject | said
    later_work = [act for act in chain.work_since if act not in episode.lead]
    complaints = (act for act in chain.open_when_shown if act.complains and not act.shows)
    return {
        "origin_base": 1,
        "person_open": not person and _serves_person(chain),
        "after_person": bool(chain.people),
        "returns": _goes_back(chain),
        "person_brief": news and len(stems(heard)) <= 2 and about.isdisjoint(topics(heard)),
        "person_leads": news and not chain.ran_its_command,
        "person_echoed": news * _shared(topics(heard), about | chain.check.terms, 2),
        "person_complains": not heard.isdisjoint({"!problem", "!outsider", "!repair"}),
        "requested": _requested(chain),
        "edit_and_test": _is_edit_and_test(chain),
        "mends_later_work": _rewrites(episode, later_work),
        "known_before": max((_shared(stems(act.terms), about, 3) for act in complaints), default=0),
        "fixed_already": "!done" in said,
        "planned": bool(episode.failure) and "!planned" in spoken_terms(episode.before[-15:]),
    }


def _reality(episode: Episode) -> Signs:
    """Was there a defect in the project at all?"""
    around = spoken_terms([*episode.lead[-4:], *episode.wrap_up])
    last = [act for act in episode.lead if act.kind in WORDS][-1:]
    calmed = any(one.reassures and not act.complains for act in last for one in act.sentences)
    alarmed = any(act.failed and act.fails for act in episode.probes)
    return {
        "reality_base": 1,
        "environment": "!environment" in around,
        "machine": bool(episode.failure and outputs.blames_the_machine(episode.failure.output)),
        "already_so": not episode.failure and _was_so_already([*last, *episode.wrap_up]),
        "retracted": "!retraction" in around,
        "came_right": alarmed and not episode.failure,
        "calmed": calmed and not episode.failure,
        "polish": "!polish" in spoken_terms([*episode.lead[-2:], *episode.wrap_up]),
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
        "same_lines": _rewrites(episode, reviewed),
        "same_matter": _shared(work, episode.subject | told, 3) if reviewed else 0.5,
        "answers": _shared(told, episode.subject, 2),
        "adjusts_the_tool": all(map(repairs.adjusts_the_tool, episode.fix)),
        "renames": all(repairs.only_renames(change, reviewed) for change in episode.fix),
        "restyles": not episode.failure and repairs.only_restyles(episode.fix),
        "allowance": bool(episode.failure) and all(map(repairs.makes_allowance, episode.fix)),
        "clears_away": not committed and all(map(repairs.only_clears_away, episode.fix)),
        "large": _ramp(sum(len(change.added) for change in episode.fix), 12, 42),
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
        "keeps_editing": _ramp(episode.further_changes, 1, 4),
        "still_fails": _still_fails(episode),
        "deferred": "!deferral" in spoken_terms([*episode.before[-2:], *last_words]),
        "disowned": "!reversal" in spoken_terms(reply),
    }


def _names_checklist(chain: Chain) -> bool:
    """Other than to say that it is done with."""
    turn = takewhile(lambda act: act.kind is not Kind.USER, chain.since_shown[:-9:-1])
    speech = [act for act in (*turn, *chain.episode.lead) if act.kind in WORDS] + chain.people[-1:]
    mentions = [one for act in speech for one in act.sentences if "!checklist" in one.terms]
    return bool(mentions) and not any(one.reassures for one in mentions)


def _goes_back(chain: Chain) -> bool:
    """With a person's later request done, the agent reworks what the checklist was shown for."""
    served = bool(chain.people) and not chain.unserved_person
    return served and _rewrites(chain.episode, chain.reviewed)


def _ran_for(chain: Chain) -> bool:
    """The check's own command came last, and left its output for the agent to judge."""
    episode = chain.episode
    return any(map(chain.check.asks_for, filter(None, (episode.inconclusive, episode.fix[0]))))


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
    return _shared(announced, episode.difference | spoken_terms(episode.lead), 4)


def _requested(chain: Chain) -> float:
    """How much of the change a person named, beyond what was done about it already."""
    episode = chain.episode
    request = next((act for act in reversed(episode.before) if act.kind is Kind.USER), None)
    if request is None:
        return 0
    done = union(
        act.subject | act.surroundings | act.terms
        for act in episode.before
        if act.position > request.position and (act.commits or act in chain.reviewed)
    )
    left = stems(request.terms) - done
    named = len(left & episode.subject) + len(left & spoken_terms(episode.lead)) / 2
    in_parts = request in chain.people or "!sequel" in request.terms or not episode.words
    return min(1, named / 2) * (1 if in_parts else 0.5)


def _hunch(chain: Chain) -> Terms:
    """What a review check shares with a test written to try the matter, or the words before it."""
    tests = [act for act in chain.work_since if all(map(is_test, act.paths))]
    if chain.check.is_run or not tests or tests != chain.work_since:
        return frozenset()
    said = spoken_terms(act for act in chain.since_shown if act.position < tests[0].position)
    return chain.check.terms & (said if chain.people else said | tests[0].difference)


def _is_edit_and_test(chain: Chain) -> bool:
    """A second try at a failure that was there from the first look is still about that failure."""
    failure = chain.episode.failure
    first_look = takewhile(lambda act: not act.changes, chain.since_shown)
    persists = any(failure and act.fails and act.repeats(failure) for act in first_look)
    return chain.episode.tries_last_change and not persists and not _hunch(chain)


def _worth_of_tests(chain: Chain) -> float:
    """A test is a repair if the check asks for one, and may be if a run failed."""
    if not chain.check.is_run and chain.check.terms & {"@tests", "@coverage"}:
        return 0
    return 0.4 if chain.episode.failure else 1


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


def _rewrites(episode: Episode, earlier: list[Act]) -> bool:
    return any(repairs.rewrites(change, act) for change in episode.fix for act in earlier)


def _shared(one: Terms, other: Terms, enough: int) -> float:
    return _ramp(len(one & other), 0, enough)


def _ramp(value: int, none: int, full: int) -> float:
    return min(1, max(0, value - none) / (full - none))
