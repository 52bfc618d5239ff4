from tests.census.samples import FORMAT, LOCKS
from tests.census.tuning import corpus, fit, score
from watchtower.census.candidates import fingerprint
from watchtower.census.passages import Passage, Setting


def decision(file, line, visible_in="comment", why=""):
    return corpus.Decision(file, line, line, "keep", visible_in, why)


def commit(file, sha):
    return Passage(file, None, None, "", Setting.COMMIT, commit=sha)


def test_no_held_out_repository_sets_a_weight():
    held_out, fitted = corpus.load("held-out"), corpus.load("grades", "practice")
    assert all(one.decisions for one in held_out)
    assert not {one.repository for one in held_out} & {one.repository for one in fitted}


def test_each_way_of_matching_is_counted_apart():
    decisions = [
        decision("a.py", 3),
        decision("a.py", 4),
        decision("b.py", 1, "commit", "See 1234abc."),
        decision("b.py", 9, "commit", "See 9999999."),
        decision("b.py", 20),
    ]
    top = [Passage("a.py", 2, 3, "", Setting.STATEMENT), commit("b.py", "1234abcd")]
    expected = {"decisions": 5, "by lines": 1, "by commit": 2, "by file": 3}
    assert score.matches(decisions, top) == expected


def test_labels_are_joined_to_the_passages_of_a_clone(repo):
    repo.add({"format.py": FORMAT, "locks.py": LOCKS})
    passage = Passage("locks.py", 2, 2, LOCKS.split("\n")[1], Setting.STATEMENT)
    head, grades = repo.repo.resolve("HEAD"), {fingerprint(passage)[:6]: 2}
    graded = corpus.Labelled(repo.root.name, head, [], grades)
    assert [one.target for one in fit.examples(graded, repo.root.parent)] == [0.4]
    audited = graded._replace(decisions=[decision("format.py", 1), decision("locks.py", 3)])
    assert score.score(audited, repo.root.parent)["by lines"] == 1


def test_a_fit_learns_what_many_repositories_share_and_not_one_repositorys_word():
    def example(text, target):
        return fit.Example(text, {"setting statement": 1}, target, 1)

    shared = [example("take the lock", 1), example("print the banner", 0)]
    _, phrases = fit.fit([shared] * 9 + [[example("frobnicate", 1)] * 20])
    assert phrases["lock"] > 0 > phrases["banner"]
    assert not any(phrase.startswith("frob") for phrase in phrases)
