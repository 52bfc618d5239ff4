import pytest
from hypothesis import given
from hypothesis import strategies as st

from watchtower.census import comments, documents, languages
from watchtower.census.passages import Setting
from watchtower.census.worktree import Unreadable

# In each, a string that looks like a comment, then one comment wrapped over lines 2 and 3.
SOURCES = {
    "a.py": 's = "# never this"\n# Sorted, because\n# readers bisect.\nx = 1\n',
    "a.js": "let s = /\\/\\/ never this/, t = `// nor`;\n// Sorted, because\n// readers bisect.\n",
    "a.ts": "let s: string = '/* never this */';\n/** Sorted, because\n * readers bisect. */\n",
    "a.tsx": "const a = <p>Don't see https://a.b</p>;\n// Sorted, because\n// readers bisect.\n",
    "a.rs": 'const S: &str = r#"" // never this"#;\n/// Sorted, because\n/// readers bisect.\n',
    "a.go": "var s = `// never this`\n// Sorted, because\n// readers bisect.\n",
    "a.swift": 'let s = "// never this"\n/* Sorted, because\n   readers bisect. */\n',
    "A.java": 'class A { String s = "// never this"; }\n// Sorted, because\n// readers bisect.\n',
    "a.c": 'char q = \'"\', *s = "/* never this */";\n/* Sorted, because\n * readers bisect. */\n',
    "a.cpp": 'auto s = R"(" // never this)";\n// Sorted, because\n// readers bisect.\n',
    "a.rb": "s = '# never this'\n# Sorted, because\n# readers bisect.\n",
    "a.php": "<?php $s = '// never this';\n/** Sorted, because\n * readers bisect. */\n",
    "A.cs": 'var s = @"// never";\n/// <summary>Sorted, because\n/// readers bisect.</summary>\n',
    "a.kt": 'val s = "// never this"\n// Sorted, because\n// readers bisect.\n',
    "a.sh": 'echo "# never this" $#\n# Sorted, because\n# readers bisect.\n',
    "bin/run": "#!/usr/bin/env bash\n# Sorted, because\n# readers bisect.\n",
    "a.sql": "SELECT '-- never this';\n-- Sorted, because\n-- readers bisect.\n",
    "a.lua": 's = "-- never this"\n-- Sorted, because\n-- readers bisect.\n',
    "a.ex": 's = "# never this"\n# Sorted, because\n# readers bisect.\n',
    "a.hs": 's = "-- never this"\n{- Sorted, because\n   readers bisect. -}\n',
    "a.erl": 'f() -> "% never this".\n%% Sorted, because\n%% readers bisect.\n',
}


def found(name, text):
    passages = comments.parse(name, text)[0]
    return [(one.line, one.line_end, " ".join(one.text.split())) for one in passages]


@pytest.mark.parametrize("name", SOURCES)
def test_a_wrapped_comment_is_one_block_and_a_string_is_none(name):
    assert found(name, SOURCES[name]) == [(2, 3, "Sorted, because readers bisect.")]


def test_docstrings_are_read_without_their_parameter_lists():
    text = (
        '"""Title\n~~~~~\n\nImports stay lazy.\n"""\n'
        'def f(a):\n    """Does it.\n\n    :param a: must\n        be set\n    """\n'
        '    s = """not a docstring"""\n'
    )
    assert found("a.py", text) == [(1, 5, "Title Imports stay lazy."), (7, 11, "Does it.")]


def test_tests_inside_a_rust_file_are_skipped_but_not_what_follows_them():
    text = (
        "/// Never in tests.\n#[cfg(test)]\n#[allow(unused)]\nmod tests {\n  // Must pass.\n}\n"
        "// Stays after them.\nfn f() {}\n"
    )
    assert found("a.rs", text) == [(7, 7, "Stays after them.")]


def test_licences_pragmas_and_dead_code_say_nothing():
    text = (
        "// Copyright 2020. You must not use this except under the licence.\n\n"
        "// eslint-disable-next-line never-used\nlet a;\n\n// always(a);\nlet b;\n"
    )
    assert found("a.js", text) == []


def test_a_trailing_comment_does_not_join_the_next_block():
    text = "x = 1  # about this line\n# about the next\ny = 2\n"
    assert found("a.py", text) == [(1, 1, "about this line"), (2, 2, "about the next")]


def test_a_long_block_is_cut_between_paragraphs():
    text = "//!\n".join(["//! Some words here.\n" * 19] * 3)
    assert [(first, last) for first, last, _ in found("a.rs", text)] == [
        (1, 19),
        (21, 39),
        (41, 59),
    ]


@pytest.mark.parametrize(
    ("name", "text", "setting"),
    [
        ("a.go", "// Package a does it.\npackage a\n", Setting.MODULE),
        ("a.rs", "/// The limit.\npub const MAX: u8 = 1;\n", Setting.CONSTANT),
        ("a.rs", "/// A thing.\n#[derive(Debug)]\npub struct A;\n", Setting.TYPE),
        ("a.c", "/* Does it. */\nstatic int\nrun (void) {}\n", Setting.FUNCTION),
        ("a.py", "def f():\n    # One step.\n    g()\n", Setting.STATEMENT),
    ],
)
def test_a_comment_knows_what_it_stands_over(name, text, setting):
    assert [one.setting for one in comments.parse(name, text)[0]] == [setting]


def test_a_parse_that_runs_away_is_given_up(monkeypatch):
    monkeypatch.setattr(languages, "_MAX_SECONDS", 0)
    with pytest.raises(Unreadable, match="not parsed within"):
        comments.parse("a.swift", "a</" * 1_000 + "// Why.")


def test_prose_is_paragraphs_items_and_rows_but_not_code():
    text = (
        "---\nnever: 1\n---\n# Never\n\nOne\ntwo.\n\n- Item\n\n```\nnever\n```\n\n|a|\n|-|\n|b|\n"
    )
    assert [(one.line, one.line_end, one.text) for one in documents.parse("README.md", text)] == [
        (6, 7, "One\ntwo."),
        (9, 9, "Item"),
        (15, 15, "a"),
        (17, 17, "b"),
    ]


PIECES = ["// why not", "# why not", "/*", "*/", '"""', "\n", "\r", "\f", " ", "{", "é理由", "```"]


@given(st.sampled_from(list(SOURCES)), st.lists(st.sampled_from(PIECES), max_size=40))
def test_any_text_gives_lines_that_exist(name, pieces):
    text = "".join(pieces)
    for one in comments.parse(name, text)[0] + documents.parse("a.md", text):
        assert 1 <= one.line <= one.line_end <= text.count("\n") + 1


def test_a_header_is_read_from_where_its_licence_ends():
    header = (
        "/* Copyright 2020 A\n * All rights reserved.\n *\n * Only VT100 codes are used.\n */\n"
    )
    (one,) = comments.parse("a.c", header + "\nint x;\n")[0]
    assert (one.line, one.text) == (4, "Only VT100 codes are used.")


def test_a_licence_does_not_end_at_a_line_that_looks_like_code():
    legal = "NOT LIABLE FOR ANY DAMAGES\nOR SERVICES;\nLOSS OF DATA, HOWEVER CAUSED."
    assert found("a.py", f'"""\n{legal}\n"""\n') == []


def test_generated_api_reference_is_not_prose():
    text = "/**\n * @api {get} /a Never cached\n * @apiGroup A\n */\nlet a;\n"
    assert not any("cached" in words for _, _, words in found("a.js", text))
    assert "cached" in found("A.java", "/** @apiNote Never cached. */\nclass A {}\n")[0][2]


@pytest.mark.parametrize(
    ("name", "opening", "ending"),
    [
        ("a.php", "<?php $s = <<<TEXT", "TEXT;"),
        ("a.rb", "s = <<~TEXT", "TEXT"),
        ("a.sh", "cat <<TEXT", "TEXT"),
        ("a.py", 'f(\n"""', '""")'),
    ],
)
def test_a_long_string_holds_no_comment_and_hides_none(name, opening, ending):
    text = f"{opening}\nplain words, here\n# never this\n{ending}\nx = f(1)\n# Sorted, always.\n"
    line = text.count("\n")
    assert found(name, text) == [(line, line, "Sorted, always.")]


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("a.rs", "// Why so.\n#[serde(\n  deny_unknown_fields,\n)]\npub struct WireHeader {"),
        ("a.py", "# Why so.\n@functools.lru_cache(\n  max_size=f(1),\n)\ndef WireHeader():"),
        ("a.ts", "// Why so.\n@NgModule({ someKey: [a] })\nexport class WireHeader {"),
        ("A.java", '// Why so.\n@JsonProperty("a") static final ByteBuffer WireHeader = a;'),
        ("A.cs", "// Why so.\n[JsonIgnore]\npublic TimeSpan WireHeader(int a)"),
        ("a.php", "<?php\n// Why so.\n#[AsCommand]\nfinal class WireHeader"),
        ("a.kt", "// Why so.\n@get:JvmName\nfun WireHeader() {"),
        ("a.c", "// Why so.\n__attribute__((no_inline))\nstatic size_t WireHeader(void) {"),
        ("a.go", "// Why so.\ntype WireHeader func(a int) bool"),
        ("a.sql", "-- Why so.\nCREATE TABLE IF NOT EXISTS app.WireHeader ("),
    ],
)
def test_the_symbol_is_what_is_declared_and_not_its_attribute_or_type(name, code):
    assert [one.symbol for one in comments.parse(name, code + "\n")[0]] == ["WireHeader"]
