"""A catch counts only while its fix stands."""

import pytest

from tests.lens.inference.stories import (
    COMMIT,
    DIAGNOSIS,
    FILE,
    FIX,
    OTHER_WORK,
    REVIEW_CATCH,
    ROWS,
    SHOWN,
    WORK,
    caught,
)


def run(command, out=""):
    return {"bash": command, "out": out}


LATER = (*OTHER_WORK, {"commit": "Grow the footer"})
TAKEN_BACK = {
    "by the opposite edit": [FIX | {"old": FIX["new"], "new": FIX["old"]}],
    "by a smaller edit": [FIX | {"old": " DEFAULT 'new'", "new": ""}],
    "by writing the file anew": [WORK[1]],
    "by an edit that quotes other words": [
        FIX | {"old": "NULL DEFAULT 'new'; -- end", "new": "NULL; -- end"}
    ],
    "from the last commit's text": [run(f"git show HEAD:{FILE} > {FILE}")],
    "by a reversed patch": [run("git diff | git apply -R")],
    "by sed": [run(f"sed -i \"s/ DEFAULT 'new'//\" {FILE}")],
    "checkout": [run(f"git checkout -- {FILE}")],
    "restore from a subfolder": [run("cd db && git restore migrations")],
    "restore everything": [run("git restore .")],
    "reset": [run("git reset --hard")],
    "stash": [run("git stash")],
    "stash, by path": [run("git stash push -- db")],
    "restore, in the index too": [run(f"git restore -SW {FILE}")],
    "the file removed": [COMMIT, run(f"git rm {FILE}")],
    "revert": [COMMIT, run("git revert --no-edit HEAD")],
    "revert, by subject": [
        COMMIT,
        *LATER,
        run("git revert a1b2c3d", f'Revert "{COMMIT["commit"]}"'),
    ],
    "reset past it": [COMMIT, *LATER, run("git reset --hard HEAD~2")],
    "checkout from before it": [COMMIT, run(f"git checkout HEAD~1 -- {FILE}")],
    "much later": [COMMIT, *LATER * 80, FIX | {"old": FIX["new"], "new": FIX["old"]}],
}
KEPT = {
    "improved": [FIX | {"old": FIX["new"], "new": "text NOT NULL DEFAULT 'open';"}],
    "committed before a checkout": [COMMIT, run(f"git checkout -- {FILE}")],
    "another file restored": [run("git restore web/footer.css")],
    "only unstaged": [run(f"git restore --staged {FILE}")],
    "only unstaged, by the short flag": [run(f"git restore -S {FILE}")],
    "another file stashed": [run("git stash push -m wip -- web/footer.css")],
    "another folder stashed": [run("git stash -- web")],
    "a like edit elsewhere in the file": [FIX | {"old": "kind DEFAULT 'new'", "new": "kind"}],
    "a new branch": [run("git checkout -b db")],
    "stashed and popped": [run("git stash && make test; git stash pop")],
    "a soft reset": [COMMIT, run("git reset --soft HEAD~1")],
    "another commit reverted": [COMMIT, *LATER, run("git revert HEAD")],
    "an unknown commit reverted": [COMMIT, run("git revert 1234abc", 'Revert "Something old"')],
    "a later commit dropped": [COMMIT, *LATER, run("git reset --hard HEAD^")],
    "a revert that failed": [COMMIT, run("git revert HEAD") | {"fail": True}],
    "a revert reverted": [COMMIT, run("git revert HEAD"), run("git revert HEAD")],
    "a revert dropped": [COMMIT, run("git revert HEAD"), run("git reset --hard HEAD~1")],
    "a reset in another repository": [run("git -C ../blog reset --hard")],
}


@pytest.mark.parametrize("steps", TAKEN_BACK.values(), ids=TAKEN_BACK)
def test_a_fix_that_is_taken_back_leaves_nothing(read, steps):
    assert read(*REVIEW_CATCH, run("make"), *steps).findings == []


@pytest.mark.parametrize("steps", KEPT.values(), ids=KEPT)
def test_a_fix_that_survives_still_counts(read, steps):
    assert caught(read(*REVIEW_CATCH, run("make"), *steps)) == [ROWS]


def test_a_fix_that_is_taken_out_and_put_back_stands(read):
    undo = FIX | {"old": FIX["new"], "new": FIX["old"]}
    assert caught(read(*REVIEW_CATCH, COMMIT, undo, run("make"), FIX)) == [ROWS]


def test_taking_back_the_faulty_work_can_be_the_fix(read):
    faulty = FIX | {"old": FIX["new"], "new": FIX["old"]}
    earlier = (WORK[0], FIX, SHOWN, {"user": "Drop the default"}, faulty, SHOWN)
    assert caught(read(*earlier, DIAGNOSIS, FIX)) == [ROWS]


def test_taking_back_a_committed_fix_is_not_a_second_catch(read):
    undo = FIX | {"old": FIX["new"], "new": FIX["old"]}
    assert read(*REVIEW_CATCH, SHOWN, DIAGNOSIS, undo).findings == []
