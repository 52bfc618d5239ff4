"""Commands and prose, as the lens takes them apart."""

import re
from importlib.resources import files

import pytest
from hypothesis import given
from hypothesis import strategies as st

from watchtower.lens.inference import outputs
from watchtower.lens.inference.actions import clip
from watchtower.lens.inference.terms import terms
from watchtower.transcripts import shell


@pytest.mark.parametrize(
    ("command", "calls"),
    [
        ("A=1 timeout 5 make x && ls | wc", [("make", "/r"), ("ls", "/r"), ("wc", "/r")]),
        ("(cd a; make); make", [("make", "/r/a"), ("make", "/r")]),
        ("git -c a=b -C '../my blog' log", [("git", "/my blog")]),
        ("cat <<EOF\ncd /x; rm y\nEOF\nmake", [("cat", "/r"), ("make", "/r")]),
        ("echo 'a && cd /x'; make", [("echo", "/r"), ("make", "/r")]),
    ],
)
def test_each_call_runs_in_its_own_folder(command, calls):
    assert [(call.program, call.folder) for call in shell.parse(command, "/r")] == calls


@pytest.mark.parametrize(
    ("command", "written"),
    [
        ("sed -i 's/a/b/' x.py docs/y.md", ["/r/x.py", "/r/docs/y.md"]),
        ("sed -n 1,5p x.py 2>/dev/null", []),
        ("grep -l a . | xargs perl -pi -e 's/a/b/g'", ["/r"]),
        ("echo a >> x.txt; make 2>&1", ["/r/x.txt"]),
        ("cp a.py b.py", ["/r/b.py"]),
    ],
)
def test_files_that_a_command_writes(command, written):
    assert [path for call in shell.parse(command, "/r") for path in call.written] == written


@given(st.lists(st.sampled_from([*"'\"\\()|&;<>\n $", "cd", "git", "-C", "<<E", "sed -i", "a/b"])))
def test_any_command_text_can_be_parsed(parts):
    assert all(call.words for call in shell.parse("".join(parts), "/r"))


@pytest.mark.parametrize(
    ("output", "fails"),
    [
        ("1 failed, 40 passed", True),
        ("x.rs: error[E0433]: no such module", True),
        ("KeyError: 'id'", True),
        ("12 examples, 0 failures", False),
        ("Done. PASS=34 WARN=0 ERROR=0", False),
        ("Passed!  - Failed:     0, Passed:    88", False),
    ],
)
def test_output_tells_of_failure(output, fails):
    assert outputs.reports_failure(output) is fails


@pytest.mark.parametrize(
    "text",
    [
        "time zones",
        "getTimeZone()",
        "TZ_OFFSET",
        "ZEITZONE",
        "zona horaria",
        "タイムゾーンを",
        "服务器时区",
    ],
)
def test_a_concept_is_found_in_prose_and_code(text):
    assert "@time" in terms(text)


def test_forms_of_one_word_meet():
    assert terms("Translating") & terms("translated") & terms("the TRANSLATIONS")
    assert terms("予約を取り消す") & terms("予約一覧") == {"予約"}


def test_the_longest_unspaced_entry_wins():
    assert terms("問題なし") >= {"!denial"} and "!problem" not in terms("問題なし")


@pytest.mark.parametrize("name", ["concepts.txt", "cues.txt"])
def test_every_vocabulary_entry_can_be_found(name):
    text = files("watchtower.lens.inference").joinpath(name).read_text("utf-8")
    sigil = "@" if name == "concepts.txt" else "!"
    for tag, body in re.findall(r"^\[(.+)\]\n([^\[#]*)", text, re.MULTILINE):
        found = {entry: terms(entry.rstrip("*").replace("_", " ")) for entry in body.split()}
        lost = [entry for entry in found if sigil + tag not in found[entry]]
        assert lost == [] or tag == "filler"


@given(st.integers(0, 60))
def test_clipping_leaves_no_piece_of_a_key(offset):
    key = "ghp_" + "Z9" * 18
    text = "a" * offset + f" {key}" * 40
    assert "Z" not in clip(text, 200).replace(key, "")
