import pytest

from tests.audit.terminal import Terminal
from tests.history.building import clone, commit_files, grow, import_history
from watchtower.checklist.load import parse
from watchtower.checklist.model import Check, Dimension
from watchtower.errors import WatchtowerError
from watchtower.history.drafts import with_dimension
from watchtower.history.failures import failures, matches

SCHEMA, TYPES = "server/schema.py", "web/types.ts"
RACES = [
    "Fix a race on shutdown",
    "queue: fix racy resize when full (#12)",
    "Fix data race in retry",
]


def together(*paths, subject="Add a field", times=9):
    return [(f"{subject} {number}", paths) for number in range(times)]


def among_other_work(commits):
    other = (("Other work", [f"other/{number}.py"]) for number in range(len(commits)))
    return [commit for pair in zip(commits, other, strict=True) for commit in pair]


def race_fixes(sandbox, path="jobs/queue.py"):
    return [grow(sandbox, one, {path: f"with self.lock: step({len(one)})"}) for one in RACES]


def companion_and_races(sandbox):
    import_history(sandbox, among_other_work(together(SCHEMA, TYPES)))
    race_fixes(sandbox)
    return sandbox.json("suggest")["suggestions"]


def suggested(sandbox, commits):
    import_history(sandbox, among_other_work(commits))
    return sandbox.json("suggest")["suggestions"]


def test_a_companion_that_a_fix_had_to_supply_comes_first_and_fires_only_then(empty_repo):
    forgotten = [("Add a discount", [SCHEMA]), ("Fix the missing discount type", [TYPES])]
    commits = together(SCHEMA, TYPES) + forgotten + together("cli.py", "docs/cli.md")
    first, second = suggested(empty_repo, commits)
    assert (first["paths"], first["unless_changed"], first["fires"]) == ([SCHEMA], [TYPES], 1)
    assert "Fix the missing discount type" in first["evidence"][0] and TYPES in first["checks"][0]
    assert (second["paths"], second["unless_changed"]) == (["cli.py"], ["docs/cli.md"])

    empty_repo.write("draft.yaml", "dimensions:\n" + empty_repo.watchtower("suggest").stdout)
    replayed = empty_repo.json("replay", "--checklist", "draft.yaml")["dimensions"]
    assert [one["fires"] for one in replayed.values()] == [1, 0]
    assert not (empty_repo.root / "qa-dimensions.yaml").exists()


def test_a_folder_that_gets_a_new_file_each_time_is_a_companion(empty_repo):
    commits = [("Add a column", ["app/tables.py", f"db/steps/{n}.sql"]) for n in range(9)]
    (found,) = suggested(empty_repo, commits)
    assert (found["paths"], found["unless_changed"]) == (["app/tables.py"], ["db/steps/"])


def test_migrations_follow_code_in_their_own_language(empty_repo):
    files = ["app/tables.py", "web/form.ts"]
    commits = [("Add a column", [*files, f"app/migrations/{n}.py"]) for n in range(9)]
    triggers = {one["unless_changed"][0]: one["paths"] for one in suggested(empty_repo, commits)}
    assert triggers["app/migrations/"] == ["app/tables.py"]


def test_a_text_stands_for_every_declaration_of_its_sort(empty_repo):
    for number, sort in enumerate(["Char"] * 9 + ["Date"] * 3):
        field = f"a{number} = models.{sort}Field()"
        grow(empty_repo, "Add a field", {"models.py": field, "README.md": "A field."})
        grow(empty_repo, "Tidy", {"models.py": f"limit = {number}"})
    assert empty_repo.json("suggest")["suggestions"][0]["contains"] == ["Field("]


def test_a_folder_whose_files_are_only_edited_is_not(empty_repo):
    pages = [f"pages/{n}.vue" for n in range(9)]
    assert (
        suggested(empty_repo, [("Start", pages), *(("Work", ["api.ts", p]) for p in pages)]) == []
    )


@pytest.mark.parametrize(
    "commits",
    [
        together("package.json", "package-lock.json"),
        together("src/about.py", "CHANGELOG.md", subject="Release 1."),
        together("src/about.py", "chart.yaml", subject="Get ready for 2.1 part"),
        together("src/a.py", "tests/test_a.py"),
        together("src/a.h", "src/a.c"),
        together("a.go", "b.go"),
        together("ui/log.component.ts", "ui/log.component.html"),
        together("logo.png", "site.css"),
        together("playground/index.html", "playground/app.js"),
        together(SCHEMA, TYPES, *(f"lang/{number}.po" for number in range(20))),
        together(SCHEMA, TYPES, times=3),
        together(SCHEMA, TYPES) + together(SCHEMA, times=4) + together(TYPES, times=4),
    ],
    ids=[
        "lock",
        "release",
        "version",
        "test",
        "header",
        "package",
        "template",
        "image",
        "playground",
        "large commits",
        "rare",
        "no longer",
    ],
)
def test_what_is_no_companion(empty_repo, commits):
    assert suggested(empty_repo, commits) == []


def test_a_file_is_no_companion_of_one_that_imports_it(empty_repo):
    import_history(empty_repo, among_other_work(together("app/views.py", "app/store.py")))
    assert empty_repo.json("suggest")["suggestions"]
    commit_files(empty_repo, "Use it", {"app/views.py": "from app import store\n"})
    assert empty_repo.json("suggest")["suggestions"] == []


def test_files_that_changed_together_only_while_they_were_new_are_no_companions(empty_repo):
    other = [("Other work", [f"other/{number}.py"]) for number in range(40)]
    assert suggested(empty_repo, other + together(SCHEMA, TYPES)) == []


def test_repeated_fixes_give_a_check_about_what_went_wrong(empty_repo):
    race_fixes(empty_repo)
    for what in ("footer", "reply address", "logo"):
        grow(empty_repo, f"Fix the {what}", {"mail.py": f"draw('{what}')"})
    grow(empty_repo, "Fix a lint warning about a race", {"jobs/queue.py": "with self.lock: pass"})
    grow(empty_repo, "Tidy", {"jobs/queue.py": "limit = 1"})
    (found,) = empty_repo.json("suggest")["suggestions"]
    assert (found["paths"], found["contains"]) == (["jobs/queue.py"], ["with self.lock"])
    assert {line[11:] for line in found["evidence"]} == set(RACES) and found["fires"] == 4
    (check,) = found["checks"]
    assert "holds its lock" in check and "early return" not in check


def test_a_feature_of_the_projects_own_that_keeps_breaking_is_known_by_its_word(empty_repo):
    cases = ["with an empty basket", "when two are combined", "after a partial refund"]
    for case in cases:
        grow(empty_repo, f"Fix a voucher {case}", {"cart.py": f"applyVoucher({len(case)})"})
    for what in ("footer", "reply address", "logo", "title", "margin"):
        grow(empty_repo, f"Fix the {what}", {"mail.py": f"draw('{what}')"})
    grow(empty_repo, "Tidy", {"cart.py": "limit = 1"})
    (found,) = empty_repo.json("suggest")["suggestions"]
    assert (found["paths"], found["contains"], found["fires"]) == (["cart.py"], ["Voucher"], 3)
    assert all(f"“Fix a voucher {case}”" in found["checks"][0] for case in cases)
    grow(empty_repo, "Use it everywhere", {"cart.py": "showVoucher()\n" * 100})
    assert empty_repo.json("suggest")["suggestions"] == []


def test_a_companion_of_one_kind_of_change_fires_on_its_text(empty_repo):
    for number in range(9):
        grow(empty_repo, "Add a flag", {"cli.py": f'option("--{number}")', "README.md": "A flag."})
        grow(empty_repo, "Tidy", {"cli.py": f"limit = {number}"})
    grow(empty_repo, "Add the last flag", {"cli.py": 'option("--last")'})
    (found,) = empty_repo.json("suggest")["suggestions"]
    assert (found["contains"], found["unless_changed"]) == (['option("--'], ["README.md"])
    assert found["fires"] == 1
    empty_repo.write("cli.py", "flag('last')\n")
    grow(empty_repo, "Declare flags in another way", {"cli.py": "", "README.md": "Flags."})
    assert empty_repo.json("suggest")["suggestions"] == []


def proxy_fixes(sandbox, path="client.py"):
    grow(sandbox, "Start", {path: "address = setting('https_proxy')"})
    for case in ("with a password", "on port 80", "with empty credentials"):
        grow(sandbox, f"Fix a proxy {case}", {path: f"clean_address(proxy, {len(case)})"})
        grow(sandbox, "Tidy", {path: f"limit = {len(case)}"})


def test_a_file_about_one_thing_needs_no_text(empty_repo):
    proxy_fixes(empty_repo, "proxy.py")
    (found,) = empty_repo.json("suggest")["suggestions"]
    assert (found["paths"], found["contains"]) == (["proxy.py"], [])


def test_the_fixes_narrow_the_trigger_and_choose_the_cases(empty_repo):
    grow(empty_repo, "Other code", {"client.py": "step()\n" * 40})
    proxy_fixes(empty_repo)
    (found,) = empty_repo.json("suggest")["suggestions"]
    assert (found["name"], found["contains"], found["fires"]) == ("proxies", ["proxy"], 4)
    assert "proxy credentials" in found["checks"][0] and "NO_PROXY" not in found["checks"][0]
    empty_repo.write(
        "qa-dimensions.yaml", "dimensions:\n" + empty_repo.watchtower("suggest").stdout
    )
    assert empty_repo.json("suggest")["suggestions"] == []


def test_a_clone_without_old_files_drafts_from_subjects_and_downloads_nothing(empty_repo):
    proxy_fixes(empty_repo)
    partial = clone(empty_repo, "--filter=blob:none")
    before = partial.git("count-objects", "-v").stdout
    (found,) = partial.json("suggest")["suggestions"]
    assert (found["paths"], len(found["evidence"])) == (["client.py"], 3)
    assert "git fetch --refetch" in partial.watchtower("suggest").stderr
    assert partial.git("count-objects", "-v").stdout == before


def test_a_shallow_clone_is_told_how_to_get_the_rest(empty_repo):
    proxy_fixes(empty_repo)
    shallow = clone(empty_repo, "--depth=2")
    assert "git fetch --unshallow" in shallow.watchtower("suggest").stderr
    assert shallow.repo.is_shallow()


def test_a_fix_counts_only_if_its_lines_show_the_kind_too(empty_repo):
    grow(empty_repo, "Start", {"queue.py": "with self.lock: pass\n" * 3 + "step()\n" * 40})
    for subject in RACES:
        grow(empty_repo, subject, {"queue.py": f"rank_the_runners({len(subject)}, by_time)"})
    assert empty_repo.json("suggest")["suggestions"] == []


@pytest.mark.parametrize("start, names", [("read('Location')", ["redirects"]), ("shard()", [])])
def test_a_word_of_several_meanings_needs_the_file_to_agree(empty_repo, start, names):
    grow(empty_repo, "Start", {"client.py": start})
    for case in ("loop", "with a body", "with credentials"):
        grow(empty_repo, f"Fix a redirect {case}", {"client.py": f"redirect({len(case)})"})
    assert [one["name"] for one in empty_repo.json("suggest")["suggestions"]] == names


def test_a_fix_that_was_reverted_is_no_evidence(empty_repo):
    race_fixes(empty_repo)
    grow(empty_repo, f'Revert "{RACES[0]}"', {"jobs/queue.py": "pass"})
    (found,) = empty_repo.json("suggest")["suggestions"]
    assert {line[11:] for line in found["evidence"]} == set(RACES[1:])


def test_a_fix_that_was_reverted_and_applied_again_is_evidence(empty_repo):
    race_fixes(empty_repo)
    grow(empty_repo, f'Revert "{RACES[0]}"', {"jobs/queue.py": "pass"})
    again = grow(empty_repo, RACES[0], {"jobs/queue.py": "with self.lock: stop()"})
    (found,) = empty_repo.json("suggest")["suggestions"]
    assert f"{again[:10]} {RACES[0]}" in found["evidence"] and len(found["evidence"]) == 3


def test_a_file_that_no_longer_holds_such_code_is_left_out(empty_repo):
    race_fixes(empty_repo)
    commit_files(empty_repo, "Rewrite it", {"jobs/queue.py": "pass\n"})
    assert empty_repo.json("suggest")["suggestions"] == []


def test_another_file_that_holds_the_topic_today_is_added(empty_repo):
    grow(empty_repo, "Other code", {"client.py": "step()\n" * 40})
    proxy_fixes(empty_repo)
    grow(empty_repo, "Add more", {"net.py": "tunnel(proxy, password)\n" * 6, "ui.py": "proxy()"})
    assert empty_repo.json("suggest")["suggestions"][0]["paths"] == ["client.py", "net.py"]


def test_a_draft_that_would_fire_on_many_commits_is_left_out(empty_repo):
    race_fixes(empty_repo)
    for number in range(20):
        grow(empty_repo, "Add a step", {"jobs/queue.py": f"with self.lock: more({number})"})
    assert empty_repo.json("suggest")["suggestions"] == []


def test_every_kind_of_bug_has_sound_patterns():
    for one in failures():
        assert not (one.is_said_in("") or one.texts_in("x") or one.cases_in("x")), one.name
        assert matches(one.needs, "") != bool(one.needs) and not one.applies_to("notes.txt")


def test_a_generated_file_follows_its_source_and_not_the_reverse(empty_repo):
    grow(empty_repo, "Start", {"grammar.y": "%%", "tables.c": "/* Generated by yacc. */"})
    for number in range(9):
        grow(empty_repo, "Add a rule", {"grammar.y": number, "tables.c": number})
    (found,) = empty_repo.json("suggest")["suggestions"]
    assert found["paths"] == ["grammar.y"] and "Regenerate `tables.c`" in found["checks"][0]
    grow(empty_repo, "Check it", {".github/workflows/ci.yml": "run: make && git diff --exit-code"})
    assert empty_repo.json("suggest")["suggestions"] == []


def shared_code(name):
    return "\n".join(f"store_the_row({name}, {number})" for number in range(12))


def test_files_that_are_alike_and_get_the_same_fixes_are_siblings(empty_repo):
    disk, cloud, memory = "store/disk.py", "store/cloud.py", "store/memory.py"
    for path in (disk, cloud, memory):
        grow(empty_repo, "Start", {path: shared_code("row")})
    grow(empty_repo, "Start", {"store/cache.py": shared_code("key")})
    for what in ("owner", "size"):
        grow(empty_repo, f"Fix the {what}", dict.fromkeys((disk, cloud), f"verify_the({what})"))
    first = grow(empty_repo, "Fix the checksum on disk", {disk: "verify_the(checksum)"})
    grow(empty_repo, "Fix the checksum in the cloud", {cloud: "verify_the(checksum)"})
    (found,) = empty_repo.json("suggest")["suggestions"]
    assert (found["kind"], found["paths"]) == ("siblings", [cloud, disk, memory])
    assert found["evidence"][0].endswith(f"in the cloud (repeats {first[:10]})")


def test_files_named_for_platforms_are_siblings_whatever_their_lines(empty_repo):
    files = [f"net/poll_{system}.go" for system in ("darwin", "linux", "windows")]
    for path in files:
        grow(empty_repo, "Start", {path: shared_code(path)})
    for what in ("owner", "size", "name"):
        grow(empty_repo, f"Fix the {what}", {path: f"{what}({path})" for path in files[:2]})
    (found,) = empty_repo.json("suggest")["suggestions"]
    assert (found["name"], found["paths"]) == ("poll-parity", files)


def test_files_that_fixes_change_in_different_ways_are_not(empty_repo):
    for what in ("owner", "size", "checksum", "name"):
        grow(
            empty_repo,
            f"Fix the {what}",
            {"a.py": f"verify_the({what})", "b.py": f"{what} = read()"},
        )
    assert "siblings" not in [one["kind"] for one in empty_repo.json("suggest")["suggestions"]]


@pytest.mark.parametrize("today", ["jobs/queue.py", "queue.pyx"])
def test_fixes_follow_a_file_that_moved(empty_repo, today):
    race_fixes(empty_repo, "queue.py")
    text = (empty_repo.root / "queue.py").read_text()
    commit_files(empty_repo, "Move it", {"queue.py": None, today: text})
    (found,) = empty_repo.json("suggest")["suggestions"]
    assert found["paths"] == [today]


def test_what_the_checklist_has_is_not_suggested_again(empty_repo):
    assert len(companion_and_races(empty_repo)) == 2
    empty_repo.write(
        "qa-dimensions.yaml", "dimensions:\n" + empty_repo.watchtower("suggest").stdout
    )
    assert empty_repo.watchtower("suggest").stdout == "Nothing to suggest from 21 commits.\n"


def test_on_a_terminal_only_a_yes_adds_one(empty_repo):
    names = [one["name"] for one in companion_and_races(empty_repo)]
    with Terminal(empty_repo, "suggest") as terminal:
        terminal.answer("Add it?", "")
        assert not (empty_repo.root / "qa-dimensions.yaml").exists()
        terminal.answer("Add it?", "y")
        assert terminal.finish() == 0 and f"+  {names[1]}:" in terminal.screen
    assert (
        list(parse((empty_repo.root / "qa-dimensions.yaml").read_bytes()).dimensions) == names[1:]
    )


NEW = Dimension("new", "info", ("é.py",), (Check("run", 'Say "it" # now'),))
OLD = "    old:\n        paths: [a]  # why\n        severity: info\n        checks: [Look.]"


@pytest.mark.parametrize(
    "source",
    [
        "",
        f"dimensions:\n{OLD}",
        f"\ufeff# Ours\ndimensions:\n{OLD}\n".replace("\n", "\r\n"),
        f"dimensions:\n{OLD}\n\n# Rule files\ninclude: [AGENTS.md]\n",
        "include:\n- AGENTS.md\n",
    ],
)
def test_a_dimension_is_added_and_every_other_line_stays(source):
    edited = with_dimension(source.encode(), NEW)
    assert list(parse(edited).dimensions.values())[-1].section == NEW.section
    remaining = iter(edited.decode().split("\n"))
    assert all(line in remaining for line in source.split("\n") if line)
    assert edited.count(b"\r\n") in (0, edited.count(b"\n"))


def test_an_empty_mapping_is_opened_and_a_flow_mapping_refused():
    assert list(parse(with_dimension(b"dimensions: {}  # none\n", NEW)).dimensions) == ["new"]
    with pytest.raises(WatchtowerError, match="paste it"):
        with_dimension(b"dimensions: {a: {paths: [a], severity: info, checks: [Look.]}}", NEW)
