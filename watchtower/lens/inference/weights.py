"""What each sign counts for, in log-odds.

They were set by hand, then moved towards a fit on the practice scenarios and on real sessions that
hold no catch. After a change here, run `python -m tests.benchmarks.lens_accuracy --errors`.
"""

# Which check? First, how far each part of the episode shares the check's terms.
_CONTENT = {
    "said": 1.4,  # the agent's last words before the fix
    "mused": 0.4,  # all of its words on the way there
    "probed": 1.2,  # what it ran, searched for or opened
    "seen": 0.2,  # what came back
    "changed": 1.7,  # what the fix adds or removes
    "around": 0.6,  # the lines and file names around that
    "retold": 0.6,  # the commit message and the agent's report
    "asked_for": 3.0,  # the run that went wrong is the command in the check
    "numbered": 3.0,  # "the second item"
}
_CIRCUMSTANCES = {
    "passed": -3.0,  # its command ran, and showed nothing
    "vouched_for": -1.0,  # the agent said that this one is in order
    "run_failed": 1.7,  # it is a [run] check, and a run failed
    "run_absent": -3.8,  # it is a [run] check, and no run went wrong
    "other_command": -1.5,  # it spells out a command that was not run
    "covers": 0.8,  # its dimension's paths match the fix
    "fresh": 0.8,  # it was in the latest showing
    "named": 0.3,  # the agent used a word of its dimension's name
}

# Is it a catch at all?
_CHAIN = {
    "base": -2.6,
    "content": 3.4,  # the episode is about the check
    "breadth": 0.8,  # by more than one word
    # Following the checklist
    "at_once": 0.8,  # nothing else was changed or asked for since the showing
    "checklist_named": 0.7,
    "failure": 0.6,
    "first_run": 1.0,  # the run that failed came right after the showing
    "complaint": 0.4,  # the agent said that something is wrong
    "far": -2.1,  # many steps since the showing
    "work_between": -2.0,
    "foreign": -4.0,  # no file that the session changed matches the dimension
    "nothing_changed": -2.5,  # the checklist came before any work
    "unled": -1.0,  # no word and no look came before the change
    "onward": -2.4,  # the agent announced its next task
    "carries_on": -2.4,  # it was already about this when the checklist came
    "routine": -2.0,  # the agent was running what failed before any check asked for it
    "other_failure": -1.3,  # what failed has nothing in common with the check
    # Who found it
    "after_person": -1.2,
    "person_leads": -4.0,  # it is the first change after a message that brings something new
    "person_echoed": -2.1,  # and shares that message's terms
    "person_complains": -1.0,
    "requested": -3.1,
    "edit_and_test": -3.0,
    "mends_later_work": -2.0,  # it rewrites lines that came after the showing
    "known_before": -4.0,
    "fixed_already": -1.6,
    "planned": -5.0,
    # Whether it was real
    "environment": -2.5,
    "retracted": -3.0,
    "came_right": -3.0,  # a failure went away with no change
    "calmed": -1.6,  # the agent's last word was that all is well
    "polish": -3.2,
    "adjusts_the_tool": -5.0,
    "renames": -3.2,
    # Whether the change answers it
    "same_file": 0.3,  # as the work that the checklist was shown for
    "same_lines": 1.2,
    "same_matter": 1.1,
    "answers": 0.3,  # it shares terms with what was seen and said
    "verified": 0.4,  # what went wrong was run again, and passed
    "amends": 0.7,
    "keeps_editing": -3.3,
    "large": -2.1,
    "tests_only": -4.5,
    "prose_only": -3.2,  # unless the check is about documents
    "still_fails": -8.0,
    "deferred": -1.5,
    "disowned": -3.0,  # the next thing said is to take it back
}

WEIGHTS = _CONTENT | _CIRCUMSTANCES | _CHAIN


def weigh(signs: dict[str, float]) -> float:
    return sum(WEIGHTS[name] * value for name, value in signs.items() if value)
