import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from watchtower.checklist import automaton
from watchtower.checklist.globs import GlobTooLarge, alternatives
from watchtower.checklist.model import Check, Checklist, Dimension


def checklist_of(*globs, exclude=()):
    checks = (Check("review", "Look."),)
    return Checklist(
        {
            str(n): Dimension(str(n), "high", (glob,), checks, exclude)
            for n, glob in enumerate(globs)
        }
    )


def matches(glob, path):
    return bool(checklist_of(glob).fired_names([path]))


@pytest.mark.parametrize(
    ("glob", "matching", "others"),
    [
        ("./src/*", ["src/a", "src/.env"], ["src/v/a", "x/src/a"]),
        ("/src/*", ["src/a"], ["x/src/a"]),
        ("src/", ["src/a", "src/v/a"], ["src", "x/src/a", "srcs/a"]),
        ("./", ["a", "a/b"], []),
        ("*.md", ["a.md", "d/e/a.md", ".md"], ["a.md/x", "a.MD", "a.mdx"]),
        ("*", ["a"], ["d/a"]),
        ("*_test.go", ["a_test.go"], ["d/a_test.go"]),
        ("*.d/", ["conf.d/a"], ["etc/conf.d/a"]),
        ("README.md", ["README.md"], ["d/README.md", "READMExmd"]),
        ("src/**", ["src/.env", "src/a/b"], ["src"]),
        ("src/**.py", ["src/a.py", "src/a/b.py"], ["a.py"]),
        ("**/db/**", ["db/a", "x/y/db/a/b"], ["mydb/a", "db"]),
        ("a/**/b", ["a/b", "a/x/y/b"], ["a/xb", "ab"]),
        ("**/**/b", ["b", "x/b"], ["xb"]),
        ("a?c", ["abc", "a日c"], ["a/c", "ac"]),
        ("app/[id]/*", ["app/[id]/p"], ["app/i/p"]),
        ("!a", ["!a"], ["b"]),
        ("*.{js,ts}", ["d/a.ts", "a.js"], ["a.jsts"]),
        ("{a,b/{c,d}}/x", ["a/x", "b/d/x"], ["b/x"]),
        ("a{,.lock}", ["a", "a.lock"], []),
        ("{{name}}/*", ["{{name}}/a"], ["name/a"]),
        ("a{b,c", ["a{b,c"], ["ab"]),
        ("d/*", ["d/line\nbreak", "d/\udcff"], []),
    ],
)
def test_rules(glob, matching, others):
    assert [path for path in matching + others if matches(glob, path)] == matching


def by_regex(glob, path):
    """The rules again, the slow and obvious way."""
    glob = re.sub(r"^(\./)+", "", glob) + "**" * glob.endswith("/")
    glob = "**/" + glob if glob.startswith("*.") and "/" not in glob else glob.removeprefix("/")

    def translate(token):
        if token[0].startswith("**"):
            return "(?:.*/)?" if token[0].endswith("/") else ".*"
        return {"*": "[^/]*", "?": "[^/]"}.get(token[0]) or re.escape(token[0])

    return bool(re.fullmatch(re.sub(r"\*{2,}/?|.", translate, glob), path))


pieces = st.sampled_from(["a", "b", ".", "/", "*", "**", "**/", "?", "[", "*."])
globs = st.lists(pieces, min_size=1, max_size=6).map("".join)
paths = st.lists(st.text("ab.[", min_size=1, max_size=3), min_size=1, max_size=4).map("/".join)


@settings(max_examples=400)
@given(st.lists(globs, min_size=1, max_size=6), st.lists(paths, max_size=12))
def test_many_globs_at_once_agree_with_a_regex_for_each(globs, paths):
    found = {one.dimension.name: set(one.matches) for one in checklist_of(*globs).fired(paths)}
    for number, glob in enumerate(globs):
        assert found.get(str(number), set()) == {path for path in paths if by_regex(glob, path)}


@given(globs, globs, paths)
def test_exclude_subtracts(glob, excluded, path):
    fired = checklist_of(glob, exclude=(excluded,)).fired_names([path])
    assert bool(fired) == (by_regex(glob, path) and not by_regex(excluded, path))


@given(st.text("ab{},/", max_size=12))
def test_braces_always_expand_to_patterns_without_a_choice(glob):
    for pattern in alternatives(glob):
        assert not re.search(r"\{[^{}]*,[^{}]*\}", pattern)


def test_a_glob_that_would_send_a_regex_backtracking_for_ever():
    assert not matches("**a*" * 200 + "b", "a" * 3000)


def test_forgetting_remembered_states_changes_no_answer(monkeypatch):
    monkeypatch.setattr(automaton, "_REMEMBERED_STATES", 2)
    paths = [f"d{n % 3}/f{n}.py" for n in range(30)]
    (fired,) = checklist_of("d1/*1*.py").fired(paths)
    assert list(fired.matches) == ["d1/f1.py", "d1/f10.py", "d1/f13.py", "d1/f16.py", "d1/f19.py"]


@pytest.mark.parametrize("glob", ["{a,b}" * 40, "a" * 1001, "{a," * 240 + "{b,c}" * 5 + "}" * 240])
def test_limits(glob):
    with pytest.raises(GlobTooLarge, match="limit"):
        alternatives(glob)
