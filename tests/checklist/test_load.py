import json
from importlib.resources import files

import jsonschema
import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from watchtower.checklist.load import BrokenChecklist, examine, load, parse
from watchtower.errors import WatchtowerError

CLEAN = """\
dimensions:
  data:
    paths: ["*.sql"]
    severity: high
    checks:
      - tag: run
        check: "Validate the schema."
"""
CHECK = '- tag: run\n        check: "Validate the schema."'
AS_PEOPLE_TYPE_IT = {
    "tag in the text": CLEAN.replace(CHECK, '- "[run] Validate the schema."'),
    "tag twice": CLEAN.replace('"Validate', '"[run] Validate'),
    "tag as the key": CLEAN.replace(CHECK, "- run: Validate the schema."),
    "one check": CLEAN.replace(f"\n      {CHECK}", ' "[Run] Validate the schema."'),
    "one path": CLEAN.replace('["*.sql"]', '"*.sql"'),
    "capitals": CLEAN.replace("high", "High").replace("run", "RUN"),
    "folded": CLEAN.replace(
        '"Validate the schema."', ">\n          Validate the\n          schema."
    ),
    "empty exclude": CLEAN + "    exclude:\n",
    "another tool's keys": "version: 1\n" + CLEAN + "    description: Tables\n",
    "merge key": "base: &b {severity: high}\n" + CLEAN.replace("severity: high", "<<: *b"),
    "anchored check": CLEAN.replace('"Validate the schema."', "&v Validate the schema.")
    + "x: *v\n",
    "comments": "---\n# ours\n" + CLEAN.replace("high", "high  # really"),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "BOM": "\ufeff" + CLEAN,
}


def summary(source):
    return [(one.section, one.paths, one.exclude) for one in parse(source).dimensions.values()]


@pytest.mark.parametrize("text", AS_PEOPLE_TYPE_IT.values(), ids=AS_PEOPLE_TYPE_IT)
def test_as_people_type_it(text):
    expected = [(("data", "high", ("[run] Validate the schema.",)), ("*.sql",), ())]
    assert summary(text.encode()) == expected
    schema = json.loads(files("watchtower.checklist").joinpath("schema.json").read_text())
    jsonschema.validate(yaml.safe_load(text.encode()), schema)


@pytest.mark.parametrize("change", [("high", "urgent"), ('["*.sql"]', "[]"), ("run", "look")])
def test_the_schema_refuses_what_the_loader_refuses(change):
    text = CLEAN.replace(*change)
    schema = json.loads(files("watchtower.checklist").joinpath("schema.json").read_text())
    assert not jsonschema.Draft7Validator(schema).is_valid(yaml.safe_load(text))
    assert examine(text.encode())[1]


def test_utf16_from_powershell():
    assert summary(CLEAN.encode("utf-16")) == summary(CLEAN.encode())


@pytest.mark.parametrize(
    ("typed", "quoted"),
    [
        ("- Read it", "[review] Read it"),
        ("- Careful: it locks", "[review] Careful: it locks"),
        ("- no", "[review] no"),
        ("- 2026-13-45", "[review] 2026-13-45"),
        ('- "[x] done"', "[review] [x] done"),
        ('- "a\\e[2Jb\\nc\\ud83d"', "[review] ab c\ufffd"),
    ],
)
def test_a_check_is_plain_text(typed, quoted):
    assert summary(CLEAN.replace(CHECK, typed).encode())[0][0][2] == (quoted,)


def test_names_that_yaml_would_take_for_booleans_stay_apart():
    body = CLEAN.removeprefix("dimensions:\n")
    text = "dimensions:\n" + body.replace("data", "on") + body.replace("data", "yes")
    assert list(parse(text.encode()).dimensions) == ["on", "yes"]


FAULTS = {
    "duplicate": (CLEAN + CLEAN.removeprefix("dimensions:\n"), 8, "duplicate key 'data'.*line 2"),
    "bare glob": (CLEAN.replace('["*.sql"]', "*.sql"), 3, "put the glob in quotes"),
    "bare glob in list": (CLEAN.replace('["*.sql"]', "\n      - **/x"), 4, "glob in quotes"),
    "bare braces": (CLEAN.replace('["*.sql"]', "\n      - {a,b}/x"), 4, "in quotes"),
    "bare bang": (CLEAN.replace('["*.sql"]', "\n      - !vendor"), 4, "in quotes"),
    "bare tag": (CLEAN.replace(CHECK, "- [run] Validate"), 6, "put the check in quotes"),
    "backtick": (CLEAN.replace(CHECK, "- `make` passes"), 6, "in quotes"),
    "colon": (CLEAN.replace('"Validate the schema."', "Ask: why"), 7, "colon needs quotes"),
    "comma": (CLEAN.replace(CHECK, "- {check: Up, then down}"), 6, "comma cuts"),
    "hash": (CLEAN.replace(CHECK, "- See bug #12"), 6, "drops everything from the #"),
    "leading bang": (CLEAN.replace(CHECK, "- !important is banned"), 6, "drops the leading !imp"),
    "no dashes": (CLEAN.replace('["*.sql"]', "\n      a/**\n      b/**"), 4, "make one glob"),
    "tab": (CLEAN.replace("    severity", "\tseverity"), 4, "tab.*use spaces"),
    "trailing tab": (CLEAN.replace("high", "high\t"), 4, "tab.*use spaces"),
    "severity": (CLEAN.replace("high", "medium"), 4, "'medium'; use high, moderate or info"),
    "tag": (CLEAN.replace("run", "look"), 6, "use run or review"),
    "typo": (CLEAN + "    excludes: [a]\n", 8, "write `exclude`"),
    "no paths": (CLEAN.replace('["*.sql"]', "[]"), 3, "at least one glob"),
    "no severity": (CLEAN.replace("    severity: high\n", ""), 2, "no `severity`"),
    "no text": (CLEAN.replace(CHECK, "- tag: run"), 6, "no text"),
    "open quote": (CLEAN.replace('schema."', "schema."), 7, "never closed"),
    "backslash": (CLEAN.replace("*.sql", "src\\db"), 3, "backslash"),
    "bad escape": (CLEAN.replace("*.sql", "\\UFFFFFFFF"), 1, "escape"),
    "conflict": (CLEAN + "<<<<<<< HEAD\n=======\n>>>>>>> b\n", 9, "merge conflict"),
    "empty": ("", 1, "no `dimensions:`"),
    "a list": ("dimensions:\n  - name: a\n", 1, "must map names"),
    "size": (CLEAN + "#" * 300_000, 1, "limit of 256 KiB"),
    "depth": ("a: " + "[" * 5000, 1, "limit of 20 levels"),
    "cycle": ("dimensions: &a {x: *a}", 1, "alias refers to"),
    "alias bomb": (
        "a0: &a0 x\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 9}]\n" for n in range(9)),
        7,
        "aliases expand past the limit",
    ),
    "braces": (CLEAN.replace("*.sql", "{a,b}" * 30), 3, "limit of 256"),
    "all globs": (CLEAN.replace("*.sql", "{a,b}" * 8 + "x" * 300), 3, "all globs together"),
    "dimensions": (
        "dimensions:\n" + "".join(f" d{n}:\n" for n in range(1001)),
        1,
        "limit of 1,000",
    ),
}


@pytest.mark.parametrize(("text", "line", "message"), FAULTS.values(), ids=FAULTS)
def test_a_fault_names_file_line_and_remedy(text, line, message):
    with pytest.raises(BrokenChecklist, match=rf"^qa-dimensions.yaml:{line}: .*{message}"):
        parse(text.encode())


def test_another_encoding_is_named():
    with pytest.raises(BrokenChecklist, match=r":7: .*save it as UTF-8"):
        parse(CLEAN.replace("schema", "schéma").encode("latin-1"))


@pytest.mark.parametrize(
    "glob", ["'!vendor/'", "'src\\db'", "'a/**, b/**'", "“a/**”", "-a/**", "'*.{a, b}'"]
)
def test_a_glob_that_is_legal_but_surely_a_slip_gets_a_warning(glob):
    _, faults, doubts = examine(CLEAN.replace('["*.sql"]', glob).encode())
    assert (faults, [doubt.line for doubt in doubts]) == ([], [3])


def test_an_anchor_that_nothing_uses_may_be_the_first_word():
    _, faults, (doubt,) = examine(CLEAN.replace(CHECK, "- &mut is brief").encode())
    assert not faults and "drops the leading &mut" in doubt.message


slips = st.sampled_from([*"\t\n\r :-*&!|>'\"[]{},#%@`?\\\0é\u2028", "<<: ", "&a ", "*a", "---\n"])


@settings(max_examples=400)
@given(st.lists(st.tuples(st.integers(0, len(CLEAN)), st.integers(0, 9), slips), max_size=4))
def test_any_damage_gives_faults_or_a_usable_checklist(edits):
    text = CLEAN
    for position, removed, inserted in edits:
        text = text[:position] + inserted + text[position + removed :]
    checklist, faults, _ = examine(text.encode())
    assert all(fault.line >= 1 and "\n" not in fault.message for fault in faults)
    if not faults:
        assert all(one.paths and one.checks for one in checklist.dimensions.values())
        assert set(checklist.fired_names(["a.sql"])) <= set(checklist.dimensions)


def test_the_cabinet_copy_wins(empty_repo):
    with pytest.raises(WatchtowerError, match="watchtower init"):
        load(empty_repo.root)
    empty_repo.write("qa-dimensions.yaml", CLEAN)
    empty_repo.write(".claude/cabinet/qa-dimensions.yaml", CLEAN.replace("data", "cabinet"))
    assert list(load(empty_repo.root).dimensions) == ["cabinet"]


@pytest.mark.parametrize("address", ["data", "data/0", "data/2", "data/x", "nope/1", "/1"])
def test_an_address_that_names_no_check(address):
    with pytest.raises(WatchtowerError):
        parse(CLEAN.encode()).find_check(address)
