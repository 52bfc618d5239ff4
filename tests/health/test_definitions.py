import pytest

from tests.health.samples import checklist
from watchtower.checklist.markdown import parse
from watchtower.checklist.sections import find_checklists
from watchtower.checklist.titles import parse_title
from watchtower.errors import WatchtowerError
from watchtower.evidence.lists import combine, read_lists


def found(source):
    return {one.name: [item.text for item in one.items] for one in find_checklists(parse(source))}


@pytest.mark.parametrize(
    ("heading", "name", "kind", "count"),
    [
        ("SIGN IN (DO-CONFIRM) — 5 items", "SIGN IN", "DO-CONFIRM", 5),
        ("NON-NORMAL: Outage (READ-DO) -- 1 item", "NON-NORMAL: Outage", "READ-DO", 1),
        ("TIME OUT -- Review (DO-CONFIRM):", "TIME OUT -- Review", "DO-CONFIRM", None),
        ("Deploy (READ-DO, 6 items)", "Deploy", "READ-DO", 6),
        ("Deploy [Do-Confirm] (7 items)", "Deploy", "DO-CONFIRM", 7),
        ("Deploy — 4 items (READ-DO)", "Deploy", "READ-DO", 4),
        ("Checklist (for maintainers)", "Checklist (for maintainers)", None, None),
        ("Top 10 items to buy", "Top 10 items to buy", None, None),
    ],
)
def test_a_title_gives_name_type_and_stated_count(heading, name, kind, count):
    title = parse_title(heading)
    assert (title.name, title.type, title.count) == (name, kind, count)


LAYOUTS = {
    "checkboxes under any heading": "## Ship\n- [ ] One\n* [x] Two",
    "numbers under a type": "## Ship (READ-DO)\nIn order:\n1. One\n2. Two",
    "a bold title": "# Guide\n**Ship (DO-CONFIRM):**\n- One\n- Two\n\n**Then:**\n- Rest",
    "numbers that run on": "1. Start\n**Ship (READ-DO):**\n8. One\n9. Two",
    "a partly bold title": "**Ship** (READ-DO) — 2 items\n\n1. One\n2. Two",
    "a caption": "## Ship (DO-CONFIRM)\n**Confirm these:**\n- [ ] One\n\n**And:**\n- [ ] Two",
    "a warning in bold": "## Ship\n**Do not skip any.**\n- [ ] One\n- [ ] Two",
    "a table": "## Ship (DO-CONFIRM)\n|#|Check|Why|\n|-|-|-|\n|1|One|a|\n|2|Two|b|",
    "a phase": "# Release checklist\n## Ship\n- One\n- Two\n## Notes\n- Aside",
    "details": "## Ship\n- [ ] One\n  - an explanation\n- [ ] Two <!-- hint -->\n- [ ]",
    "nested boxes": "## Ship\n- [ ] One\n    - [ ] Two",
    "code between": "## Ship (READ-DO)\n1. One\n```\nmake\n```\n2. Two\n\nNotes:\n1. Aside",
    "a quotation": "Ship\n----\n> - [ ] **One**\n> - [ ] [Two](https://example.com)",
    "a fold": "<details><summary>Ship</summary>\n\n- [ ] One\n- [ ] Two\n\n</details>",
}


@pytest.mark.parametrize("source", LAYOUTS.values(), ids=LAYOUTS)
def test_every_layout_gives_the_same_checklist(source):
    assert found(source) == {"Ship": ["One", "Two"]}


@pytest.mark.parametrize(
    "source",
    [
        "---\nname: x\nchecklist:\n- [ ] One\n---\nText",
        "## Checklist\n```\n- [ ] One\n```",
        "````md\n```\n## Checklist\n```\n- [ ] One\n````",
        "<!--\n**Checklist**\n\n- [ ] One\n-->",
        "## Process\n1. One\n2. Two",
        "## Checklist Output\n- One",
        "## Sign in\n- One",
        "Run the checklist from your file:\n- One",
    ],
)
def test_what_is_not_a_checklist(source):
    assert found(source) == {}


def test_a_label_titles_only_the_list_under_it():
    source = "Review checklist:\n- One\n- Two\n\nTopics:\n- Other"
    assert found(source) == {"Review checklist": ["One", "Two"]}


def test_wrapped_items_are_joined_and_code_is_kept():
    assert found("- [ ] Run `a | b`\n  on Vec<T>\nagain") == {
        "Checklist": ["Run `a | b` on Vec<T> again"]
    }


def test_a_name_that_repeats_in_a_file_is_qualified():
    source = "## Web\n### Rules\n- [ ] A\n## API\n### Rules\n- [ ] B\n### Rules\n- [ ] C"
    assert list(found(source)) == ["Rules", "Rules (API)", "Rules (2)"]


def test_lines_are_those_of_the_file():
    [one] = find_checklists(parse("---\na: b\n---\n\n**Ship**\n- [ ] One"))
    assert (one.line, one.items[0].line) == (5, 6)


def read(sandbox, files):
    paths = [sandbox.write(name, content) for name, content in files.items()]
    lists, copies = combine(read_lists(sandbox.root, path) for path in paths)
    return {one.id: [(check.text, check.line) for check in one.checks] for one in lists}, copies


def test_a_copy_counts_once_unless_it_is_another_agents(empty_repo):
    lists, copies = read(
        empty_repo, dict.fromkeys(["a/dev.md", "b/dev.md", "a/qa.md"], checklist())
    )
    assert list(lists) == ["dev/Before Merge", "qa/Before Merge"]
    assert copies == {"b/dev.md": "a/dev.md", "a/qa.md": "a/dev.md"}


def test_files_with_one_stem_get_distinct_ids(empty_repo):
    lists, _ = read(empty_repo, {"a/SKILL.md": "- [ ] A", "b/SKILL.md": "- [ ] B"})
    assert list(lists) == ["a/SKILL/Checklist", "b/SKILL/Checklist"]


def test_a_file_saved_on_windows_reads_the_same(empty_repo):
    source = "---\nname: dev\n---\n" + checklist()
    plain = read(empty_repo, {"dev.md": source})
    assert read(empty_repo, {"dev.md": "\ufeff" + source.replace("\n", "\r\n")}) == plain


@pytest.mark.parametrize(
    ("content", "cause"),
    [(checklist().encode("utf-16"), "save it as UTF-8"), (b"x" * 2**21, "larger than 1 MiB")],
    ids=["utf-16", "huge"],
)
def test_an_unreadable_file_is_refused_with_the_cause(empty_repo, content, cause):
    with pytest.raises((WatchtowerError, OSError), match=cause):
        read(empty_repo, {"dev.md": content})
