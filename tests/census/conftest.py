import pytest

from tests.sandbox import Sandbox


class Audited(Sandbox):
    def add(self, files, message="Change"):
        for name, content in files.items():
            self.write(name, content)
        self.git("add", "-A", "--", ".", ":!docs/audit")
        self.commit(message=message)

    def census(self, *arguments, **options):
        return self.json("census", *arguments, **options)

    def places(self, *arguments, **options):
        candidates = self.census(*arguments, **options)["candidates"]
        return [(one["file"], one["line"]) for one in candidates]

    def report(self, result):
        return (self.root / result["report"]).read_text()


@pytest.fixture
def repo(empty_repo):
    return Audited(empty_repo.root, empty_repo.env)
