import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.history.building import import_history
from watchtower.checklist.load import examine
from watchtower.checklist.model import Checklist
from watchtower.history.fitting import MOST_GLOBS
from watchtower.history.past import read_past
from watchtower.history.starter import draft_checklist, propose
from watchtower.history.suggest import Drafter

SHOP = {
    "migrations": "shop/orders/migrations/0001_initial.py",
    "auth": "shop/core/oauth_client.py",
    "api": "shop/orders/views.py",
    "dependencies": "uv.lock",
    "ci": ".github/workflows/test.yml",
    "infrastructure": "Dockerfile",
    "ui": "web/Cart.tsx",
    "docs": "docs/api/index.md",
}
BYSTANDERS = [
    "manage.py",
    "shop/author.py",
    "shop/tests/test_auth.py",
    "web/Cart.test.tsx",
    "web/node_modules/x/package.json",
    "web/node_modules/x/style.css",
    "vendor/lib/migrations/1.sql",
]


def draft_text(sandbox):
    drafter = Drafter(sandbox.repo, read_past(sandbox.repo, "HEAD", 100))
    return draft_checklist(sandbox.repo, drafter, Checklist({}))[0]


def drafted(sandbox):
    checklist, faults, doubts = examine(draft_text(sandbox).encode())
    assert not faults and not doubts
    return checklist


def globs_of(checklist):
    return {glob for one in checklist.dimensions.values() for glob in (*one.paths, *one.exclude)}


def test_each_topic_fires_on_its_own_files_only(empty_repo):
    paths = [*SHOP.values(), *BYSTANDERS]
    import_history(empty_repo, [("Add", [path]) for path in paths])
    checklist = drafted(empty_repo)
    assert list(checklist.dimensions) == list(SHOP)
    for name, path in SHOP.items():
        assert checklist.fired_names([path]) == [name]
    assert checklist.fired_names(BYSTANDERS) == []
    assert checklist.live_globs(paths) == globs_of(checklist)
    checks = " ".join(check.text for one in checklist.dimensions.values() for check in one.checks)
    assert "makemigrations" in checks and "uv lock" in checks and "npm" not in checks


@pytest.mark.parametrize("code, names", [("c.JSON(http.StatusOK)", ["api"]), ("view.Draw()", [])])
def test_controllers_are_an_api_only_if_they_answer_requests(code, names):
    proposed = propose(["pkg/controllers/files.go"], [], lambda path: code)
    assert [one.dimension.name for one in proposed] == names


def test_a_rails_apps_browser_controllers_are_not_its_api():
    paths = [
        "app/assets/javascripts/controllers/menu_controller.js",
        "app/javascript/controllers/tabs_controller.js",
        "app/controllers/user_sessions_controller.rb",
        "app/views/users/index.html.slim",
    ]
    found = {one.dimension.name: one.dimension.paths for one in propose(paths, [])}
    assert found == {
        "auth": ("app/controllers/*sessions_controller.rb",),
        "api": ("app/controllers/",),
        "ui": ("*.slim",),
    }


def test_what_nearly_every_commit_touches_is_left_out(empty_repo):
    busy = [("Work", ["cmd/app/main.go", "web/App.tsx"])] * 9
    import_history(empty_repo, [("Start", ["go.mod", "web/site.css"]), *busy])
    dimensions = drafted(empty_repo).dimensions
    assert {name: one.paths for name, one in dimensions.items() if not one.unless_changed} == {
        "dependencies": ("go.mod",),
        "ui": ("*.css",),
    }
    assert "fire too often: command-line" in draft_text(empty_repo)


def test_before_the_first_commit_untracked_files_count(empty_repo):
    assert drafted(empty_repo).dimensions == {}
    for path in ("Cargo.toml", "target/Dockerfile", *(f"api/{n}.rs" for n in range(30))):
        empty_repo.write(path)
    empty_repo.write(".gitignore", "target\n")
    assert list(drafted(empty_repo).dimensions) == ["dependencies"]


@pytest.mark.parametrize(
    "folder", ['a "b" #c', "{a,b}", "!x", "a\\b", "é\u2028\x7f", "\udce9", " a"]
)
def test_awkward_folder_names_give_live_globs(empty_repo, folder):
    paths = [f"{folder}/migrations/1.py", f"{folder}/login.py", f"{folder}/go.mod"]
    empty_repo.stage(*paths)
    assert drafted(empty_repo).fired_names(paths) == ["migrations", "auth", "dependencies"]


def test_a_monorepo_gets_few_globs():
    files = ("package.json", "src/auth/a.ts", "src/login_form.ts", "src/main.ts")
    paths = [f"packages/p{number}/{file}" for number in range(300) for file in files]
    found = {one.dimension.name: one.dimension.paths for one in propose(paths, [])}
    assert found["dependencies"] == ("packages/**/package.json",)
    assert "packages/**/auth/" in found["auth"] and len(found["auth"]) <= MOST_GLOBS


folders = st.sampled_from(["api/", "auth/", "db/", "migrate/", "docs/", "tests/", "src/", "x/"])
names = st.sampled_from(["a.py", "Auth.go", "login_a.rb", "a.sql", "go.mod", "README", "lib.rs"])
trees = st.lists(st.tuples(st.lists(folders, max_size=3), names), max_size=30)


@settings(max_examples=20)
@given(trees)
def test_no_glob_is_ever_dead(tree):
    paths = ["".join([*parents, name]) for parents, name in tree]
    dimensions = [one.dimension for one in propose(paths, []) if one.dimension.paths]
    checklist = Checklist({one.name: one for one in dimensions})
    assert checklist.live_globs(paths) == globs_of(checklist)
    assert checklist.fired_names(paths) == list(checklist.dimensions)


def test_migrations_are_told_by_what_the_files_are():
    texts = {"app/db/models/recipe.py": "__tablename__ = 'recipes'", "web/models/card.py": "x = 1"}
    paths = [*texts, "alembic.ini", "alembic/versions/2024_add.py", "app/migrations/paprika.py"]
    (found,) = (one.dimension for one in propose(paths, [], lambda path: texts.get(path, "")))
    assert found.paths == ("alembic/versions/", "app/db/models/**/*.py")
    assert "alembic upgrade head" in found.checks[0].text


def test_each_tool_gets_only_its_own_migrations():
    prisma, other = "db/prisma/migrations/2024_a/migration.sql", "db/clickhouse/0001_a.up.sql"
    paths = [prisma, other, other.replace("up", "down"), "db/prisma/schema.prisma", "clean.sql"]
    checklist = Checklist({one.dimension.name: one.dimension for one in propose(paths, [])})
    first_checks = [[f.dimension.checks[0].text for f in checklist.fired([p])] for p in paths[:2]]
    (for_prisma,), (for_other,) = first_checks
    assert "prisma migrate dev" in for_prisma and ".down.sql" in for_other
