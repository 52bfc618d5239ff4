import pytest

from watchtower import paths

KINDS = {
    paths.is_test: "tests/a.py a/b_test.go web/a.spec.ts src/test_a.py AppTests/a.swift "
    "src/FooTest.java spec/models/a.rb a/testdata/x.json conftest.py features/a.feature "
    "features/step_definitions/a.rb test-d/a.ts",
    paths.is_docs: "README a/notes.md docs/conf.py DOCS/man/a.rst NEWS notes.txt",
    paths.is_changelog: "CHANGELOG.md a/NEWS .changeset/red.md",
    paths.is_vendored: "vendor/a.go web/node_modules/a/b.js third_party/z.c",
    paths.is_generated: "api/a.pb.go web/dist/a.js a.min.js src/__generated__/a.ts",
    paths.is_lock_file: "uv.lock web/pnpm-lock.yaml package-lock.json go.sum",
    paths.is_translation: "po/de.po web/lang/messages/de-DE.json language/mail.lang-fr.php",
    paths.is_example: "examples/a.py",
}
PRODUCT = (
    "src/latest.py src/contest.go spec/openapi.yaml CMakeLists.txt requirements-dev.txt "
    "requirements/base.txt src/history.py src/target/a.rs src/lock.py .github/workflows/test.yml "
    "src/features/cart.ts src/lang/parser.ts"
)


@pytest.mark.parametrize("is_kind", KINDS)
def test_each_kind_takes_its_own_paths_and_none_of_the_product(is_kind):
    own = KINDS[is_kind].split()
    assert list(filter(is_kind, own + PRODUCT.split())) == own
    assert not any(map(paths.is_product, own))


def test_the_rest_is_the_product():
    assert all(map(paths.is_product, PRODUCT.split()))
