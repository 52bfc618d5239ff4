"""What each sign counts for, in log-odds.

They were set by hand, then moved towards a fit on the practice scenarios and on real sessions that
hold no catch. The scenarios were also read with a third of the vocabulary left out, as an unseen
project would be. After a change here, run `python -m tests.benchmarks.lens_accuracy --errors`.
"""

import math

from watchtower.lens.inference.terms import Terms

Signs = dict[str, float]

# Which check? First, how far each part of the episode shares the check's terms.
_CONTENT = {
    "said": 0.8,  # the agent's last words before the fix
    "mused": 0.5,  # all of its words on the way there
    "probed": 0.8,  # what it ran, searched for or opened
    "seen": 0.5,  # what came back
    "changed": 2.0,  # what the fix adds or removes
    "around": 0.4,  # the lines and file names around that
    "retold": 0.4,  # the commit message and the agent's report
    "reported": 0.5,  # what the run that went wrong printed
    "distinct": 0.5,  # all that was said, run and changed, each term once
    "asked_for": 2.8,  # the run that went wrong is the command in the check
    "numbered": 3.1,  # "the second item"
}
_CIRCUMSTANCES = {
    "passed": -3.1,  # its command ran, and showed nothing
    "inconclusive": 0.5,  # its command ran last, and did not say that all is well
    "run_again": 1.5,  # its command ran before the fix and after it
    "vouched_for": -0.4,  # the agent said that this one is in order
    "run_failed": 3.1,  # it is a [run] check, and a run failed
    "run_absent": -4.1,  # it is a [run] check, and no run went wrong
    "other_command": -1.7,  # it spells out a command that was not run
    "covers": 1.0,  # its dimension's paths match the fix
    "fresh": 0.7,  # it was in the latest showing
    "named": 2.1,  # the agent used a word of its dimension's name
}

# Did the check that fits next best find a second problem?
_PAIR = {
    "pair_base": -4.2,
    "several": 3.2,  # "both items apply"
    "several_mended": 1.8,  # "fixed both"
    "listed": 2.6,  # the findings come as a list or a table
    "furthermore": 1.1,  # one finding follows another with "also"
    "two_changes": 2.4,
    "two_lines": 2.5,  # its one change rewrites several lines
    "own_words": 1.0,  # a sentence is about this check rather than the best
    "own_change": 1.2,
    "second_content": 0.6,
    "wordless": -0.9,
    "one_run": -1.4,  # a failed run explains the whole fix
    "second_unrun": -2.5,  # it is a [run] check, and no run failed
}

# Is it a catch at all? Three things must hold, and no amount of one makes up for another.
# The agent was following the check, on the work that it was shown for.
_FOLLOWED = {
    "base": -1.4,
    "content": 2.6,  # the episode is about the check
    "breadth": 0.9,  # by more than one word
    "at_once": 0.8,  # nothing else was changed or asked for since the showing
    "checklist_named": 0.2,
    "first_run": 0.5,  # the run that failed came right after the showing
    "its_command": 0.8,  # the run that went wrong is the check's own
    "same_file": 0.5,  # as the work that the checklist was shown for
    "same_lines": 1.9,
    "same_matter": 0.4,
    "located": 0.6,  # a search or a run named the file that was then changed
    "amends": 1.5,
    "returns": 0.5,  # with that person's request done, the agent goes back to the earlier work
    "far": -2.6,  # many steps since the showing
    "work_between": -2.1,
    "after_person": -0.5,
    "foreign": -4.0,  # no file that the session changed matches the dimension
    "nothing_changed": -2.5,  # the checklist came before any work
    "unled": -1.6,  # no word and no look came before the change
    "onward": -3.5,  # the agent announced its next task
    "carries_on": -3.4,  # it was already about this when the checklist came
    "routine": -2.2,  # the agent was running what failed before any check asked for it
    "other_failure": -2.0,  # what failed has nothing in common with the check
    "unrun": -2.4,  # it is a [run] check, and no run raised a doubt
    "requested": -4.1,
    "mends_later_work": -2.1,  # it rewrites lines that came after the showing
    "keeps_editing": -4.8,
    "large": -2.5,
}
# Nothing else had brought the problem up.
_FIRST_TO_FIND = {
    "origin_base": 5.1,
    "person_leads": -5.5,  # it is the first change after a message that brings something new
    "person_echoed": -2.3,  # and shares that message's terms
    "person_complains": -1.1,
    "person_open": -1.5,  # a person brought something new, and no commit has closed it
    "edit_and_test": -4.4,
    "known_before": -7.3,
    "fixed_already": -2.4,
    "planned": -7.7,
}
# There was a defect, and the change mends it.
_MENDED = {
    "reality_base": 3.8,
    "failure": 0.4,
    "complaint": 0.3,  # the agent said that something is wrong
    "tried": 0.9,  # a run said something else after the fix
    "environment": -5.2,
    "machine": -5.6,  # the output tells of a full disk, a closed port or a missing tool
    "already_so": -0.8,  # "it is escaped already"
    "filed_as_polish": -2.0,  # its commit begins `refactor:` or `style:`
    "restyles": -5.5,
    "allowance": -6.0,  # it answers a failure by moving a threshold or listing an exception
    "clears_away": -7.0,
    "retracted": -5.1,
    "came_right": -4.8,  # a failure went away with no change
    "calmed": -1.8,  # the agent's last word was that all is well
    "polish": -5.2,
    "adjusts_the_tool": -7.3,
    "renames": -5.6,
    "answers": 0.8,  # it shares terms with what was seen and said
    "verified": 0.6,  # what went wrong was run again, and passed
    "replaces": 0.4,  # it alters lines, not only adds some
    "tests_only": -6.1,
    "prose_only": -4.1,  # unless the check is about documents
    "still_fails": -8.9,
    "deferred": -2.9,
    "disowned": -5.5,  # the next thing said is to take it back
    "cleared": -1.4,  # the agent said that this check is in order, and nothing against it
}

CONDITIONS = (_FOLLOWED, _FIRST_TO_FIND, _MENDED)
WEIGHTS = _CONTENT | _CIRCUMSTANCES | _PAIR | _FOLLOWED | _FIRST_TO_FIND | _MENDED


def weigh(signs: Signs) -> float:
    return sum(WEIGHTS[name] * value for name, value in signs.items() if value)


def chance(odds: float) -> float:
    return 1 / (1 + math.exp(-odds))


def chance_of_catch(signs: Signs, bonus: float = 0) -> float:
    odds = (sum(weight * signs[name] for name, weight in one.items()) for one in CONDITIONS)
    return math.prod(chance(one + bonus) for one in odds)


def ramp(value: int, none: int, full: int) -> float:
    """A count as a sign: 0 up to `none`, and 1 from `full`."""
    return min(1, max(0, value - none) / (full - none))


def shared(one: Terms, other: Terms, enough: int) -> float:
    return ramp(len(one & other), 0, enough)
