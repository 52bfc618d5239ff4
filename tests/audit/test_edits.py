import os

import pytest
import yaml
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from watchtower.audit import answers
from watchtower.audit.edits import CannotEdit, ChecklistFile
from watchtower.checklist.load import parse
from watchtower.errors import WatchtowerError
from watchtower.evidence.lists import dimension_lists

BLOCK = """\
# Ours. Ünïcödé 🐛
dimensions:
  first:   # why
    paths:
    - old/    # moved
    - 'kept/'
    severity: "high"
    checks:
    - tag: run
      check: >
        Folded over
        two lines.

    # about the second
    -   # a dash on its own line
      check: Second - really.
    - Third.
      # inside the third

  # about the last
  last:
    paths: x/
    severity: info  # for now
    checks: [a, "b, c", d]  # short

other-tool: {x: 1}
"""
FLOW = """\
{"dimensions": {
  "a": {"paths": ["x", "y"], "severity": "info", "checks": [
    "one",  # first, best
    "two",
    "three"  # last
  ]},
  "b": {"paths": ["z"], "severity": "info", "checks": ["four"]}
}}
"""
ANCHORED = """\
dimensions:
  a: &base
    paths: &code [src/]
    severity: info
    checks: [&tests Run the tests., Read it.]
  b:
    paths: *code
    severity: high
    checks:
      - *tests
      - Think.
  c:
    <<: *base
"""


class OnDisk:
    """Drafts edits as `prune` does: for one dimension of a file that has been read."""

    def __init__(self, path):
        self.path = path
        self._records = {one.name: one for one in dimension_lists(parse(path.read_bytes()))}

    def _file(self, name):
        return ChecklistFile(self.path.parent, self._records[name])

    def without_dimension(self, name):
        return self._file(name).without_checks(self._records[name].checks)

    def without_checks(self, name, numbers):
        return self._file(name).without_checks([self._records[name].checks[n - 1] for n in numbers])

    def with_severity(self, name, severity):
        return self._file(name).with_severity(severity)

    def with_paths(self, name, globs):
        return self._file(name).with_paths(globs)


@pytest.fixture
def file_of(tmp_path):
    def write(source):
        path = tmp_path / "qa-dimensions.yaml"
        path.write_bytes(source.encode() if isinstance(source, str) else source)
        return OnDisk(path)

    return write


def part(text, start, stop):
    return text[text.index(start) : text.index(stop)]


CASES = [
    (BLOCK, "without_dimension", ["first"], part(BLOCK, "  first:", "\n  # about the last"), ""),
    (BLOCK, "without_dimension", ["last"], part(BLOCK, "  last:", "\nother-tool"), ""),
    (BLOCK, "without_checks", ["first", {1}], part(BLOCK, "    - tag", "\n    # about the s"), ""),
    (BLOCK, "without_checks", ["first", {2}], part(BLOCK, "    -   # a", "    - Third"), ""),
    (BLOCK, "without_checks", ["first", {3}], "    - Third.\n      # inside the third\n", ""),
    (BLOCK, "without_checks", ["last", {1}], "[a, ", "["),
    (BLOCK, "without_checks", ["last", {2, 3}], ', "b, c", d', ""),
    (BLOCK, "with_severity", ["first", "info"], '"high"', '"info"'),
    (BLOCK, "with_severity", ["last", "high"], "severity: info", "severity: high"),
    (BLOCK, "with_paths", ["first", ["kept/", "new/"]], "old/", "new/"),
    (BLOCK, "with_paths", ["first", ["kept/", "*.py"]], "old/", '"*.py"'),
    (BLOCK, "with_paths", ["first", ["kept/"]], "    - old/    # moved\n", ""),
    (BLOCK, "with_paths", ["first", ["old/", "kept/", "it's"]], "t/'\n", "t/'\n    - 'it''s'\n"),
    (BLOCK, "with_paths", ["last", ["y/", "z/"]], "x/", '["y/", "z/"]'),
    (FLOW, "without_checks", ["a", {1}], '    "one",  # first, best\n', ""),
    (FLOW, "without_checks", ["a", {3}], ',\n    "three"  # last', ""),
    (FLOW, "without_dimension", ["a"], part(FLOW, '  "a"', '  "b"'), ""),
    (FLOW, "without_dimension", ["b"], part(FLOW, ',\n  "b"', "\n}}"), ""),
    (FLOW, "with_paths", ["b", ["z", "w"]], '"z"', '"z", "w"'),
    (ANCHORED, "without_checks", ["b", {1}], "      - *tests\n", ""),
    (ANCHORED, "with_paths", ["b", ["lib/"]], "*code", '["lib/"]'),
    (ANCHORED, "without_dimension", ["c"], "  c:\n    <<: *base\n", ""),
]
SAVED_AS = {
    "plain": str.encode,
    "windows": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "powershell": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
}


@pytest.mark.parametrize("saved_as", SAVED_AS)
@pytest.mark.parametrize("case", range(len(CASES)))
def test_an_edit_changes_no_other_byte(file_of, saved_as, case):
    source, method, arguments, old, new = CASES[case]
    assert source.count(old) == 1
    file = file_of(SAVED_AS[saved_as](source))
    with getattr(file, method)(*arguments).applied():
        pass
    assert file.path.read_bytes() == SAVED_AS[saved_as](source.replace(old, new))


def test_removing_the_last_dimension_leaves_an_empty_mapping(file_of):
    file = file_of("dimensions:  # ours\n  a: {paths: [x], severity: info, checks: [y]}")
    assert file.without_dimension("a").content == b"dimensions: {}  # ours\n"


@pytest.mark.parametrize(
    ("method", "arguments", "cause"),
    [
        ("without_dimension", ["a"], "YAML anchor"),
        ("without_checks", ["a", {2}], "YAML anchor"),
        ("with_paths", ["a", ["lib/"]], "YAML anchor"),
        ("with_severity", ["c", "high"], "YAML anchor"),
        ("with_severity", ["b", "high"], "changes nothing"),
        ("with_paths", ["b", ["x" * 2000]], "would break the checklist"),
    ],
)
def test_an_edit_that_would_do_more_or_less_is_refused(file_of, method, arguments, cause):
    with pytest.raises(CannotEdit, match=cause):
        getattr(file_of(ANCHORED), method)(*arguments)


def test_a_symlink_and_permissions_survive(tmp_path):
    target, link = tmp_path / "shared.yaml", tmp_path / "qa-dimensions.yaml"
    target.write_text(FLOW)
    target.chmod(0o640)
    link.symlink_to(target.name)
    file = OnDisk(link)
    with file.without_dimension("b").applied():
        pass
    assert link.is_symlink()
    assert "four" not in target.read_text()
    assert target.stat().st_mode & 0o777 == 0o640


@pytest.mark.parametrize("failure", [OSError(28, "No space left on device"), KeyboardInterrupt()])
def test_a_write_that_fails_leaves_the_file_and_no_litter(file_of, monkeypatch, failure):
    def fail(descriptor):
        raise failure

    file = file_of(FLOW)
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(type(failure)), file.without_dimension("b").applied():
        pass
    assert file.path.read_text() == FLOW
    assert list(file.path.parent.glob("qa-*")) == [file.path]


words = st.text("ab -,:#'\"[]é", min_size=1, max_size=12).map(lambda text: f"x{text}y")
globs = st.lists(
    st.text("ab*/.'# ", max_size=6).map(lambda g: f"{g}z".strip()),
    min_size=1,
    max_size=3,
    unique=True,
)
dimensions = st.fixed_dictionaries(
    {
        "paths": globs,
        "severity": st.just("info"),
        "checks": st.lists(st.fixed_dictionaries({"check": words}), min_size=2, max_size=3),
    }
)
layouts = st.fixed_dictionaries(
    {
        "default_flow_style": st.sampled_from([True, False, None]),
        "default_style": st.sampled_from([None, "'", '"', "|", ">"]),
        "indent": st.sampled_from([2, 4]),
        "width": st.sampled_from([20, 80]),
        "sort_keys": st.booleans(),
    }
)


@settings(max_examples=60)
@given(st.lists(dimensions, min_size=1, max_size=3), layouts, globs, st.data())
def test_any_layout_can_be_edited(file_of, bodies, layout, paths, data):
    named = {f"d{number}": body for number, body in enumerate(bodies)}
    # Wrapped over two lines, `a/ b/` reads as a list that lacks its dashes, and is refused.
    written = [glob.split() for body in bodies for glob in body["paths"]]
    assume(not any(len(words) > 1 and all(set(w) & set("/*.") for w in words) for words in written))
    text = yaml.safe_dump({"dimensions": named}, **layout)
    assume(yaml.safe_load(text) == {"dimensions": named})  # PyYAML garbles some narrow wraps
    file = file_of(text)
    name = data.draw(st.sampled_from(list(named)))
    number = data.draw(st.integers(1, len(named[name]["checks"])))

    def after(edit):
        return yaml.safe_load(edit.content)["dimensions"]

    assert after(file.without_dimension(name)) == {k: v for k, v in named.items() if k != name}
    kept = [check for n, check in enumerate(named[name]["checks"], 1) if n != number]
    assert after(file.without_checks(name, {number}))[name]["checks"] == kept
    assert after(file.with_severity(name, "high"))[name]["severity"] == "high"
    assert set(after(file.with_paths(name, [*paths, "new"]))[name]["paths"]) == {*paths, "new"}


@pytest.mark.parametrize(
    "typed",
    [
        'src/{a,b}/ "my docs/" app/[id]/*',
        " src/{a,b}/,  'my docs/', app/[id]/*, ",
        '["src/{a,b}/", "my docs/", "app/[id]/*"]',
        "src/{a,b}/ “my docs/” app/[id]/*",
    ],
)
def test_globs_are_read_however_they_are_typed(typed):
    assert answers.globs(typed) == ["src/{a,b}/", "my docs/", "app/[id]/*"]


def test_check_numbers_are_lists_and_ranges():
    assert answers.check_numbers("1, 3 - 5 9", 9) == {1, 3, 4, 5, 9}
    for typed in ("0", "10", "5-3", "two", " "):
        with pytest.raises(WatchtowerError, match="from 1 to 9"):
            answers.check_numbers(typed, 9)


def test_a_moved_folder_is_suggested_where_it_is_now():
    tracked = ["services/shop/migrations/1.sql", "README.md"]
    suggested = answers.suggested_globs(("db/migrations/**", "*.md", "gone/**"), tracked)
    assert suggested == ["**/migrations/**", "*.md"]
