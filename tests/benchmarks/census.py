"""A census of 2,000 well-commented files in eight languages, with 20,000 commits."""

import random

from tests.benchmarks.measure import cost, report, scratch_repository
from tests.sandbox import WATCHTOWER

FILES, COMMITS, FUNCTIONS = 2_000, 20_000, 40

# For each language: its comment marker, an import and a function.
LANGUAGES = {
    "py": ("#", "from src import {0}", "def {0}(a, b):\n    if a > b:\n        return {1}(a, 1)\n"),
    "js": ("//", "import x from './{0}';", "function {0}(a, b) {{\n  return {1}(a + b, 1);\n}}\n"),
    "ts": ("//", "import x from './{0}';", "function {0}(a: number) {{\n  return {1}(a, 1);\n}}\n"),
    "rs": ("///", "use crate::{0};", "pub fn {0}(a: u32) -> u32 {{\n    {1}(a + 2, 1)\n}}\n"),
    "go": ("//", 'package src\nimport "x/{0}"', "func {0}(a int) int {{\n\treturn {1}(a, 1)\n}}\n"),
    "swift": ("///", "import {0}", "func {0}(a: Int) -> Int {{\n    return {1}(a, 1)\n}}\n"),
    "java": ("//", "import x.{0};", "class {0} {{\n  int run(int a) {{ return {1}(a, 1); }}\n}}\n"),
    "c": ("//", '#include "{0}.h"', "int {0}(int a, int b) {{\n  return {1}(a + b, 1);\n}}\n"),
}
PLAIN = (
    "the a of to and in is for with this that each value entry buffer request reader index table "
    "page queue token header handler returns builds reads writes parses sends keeps next last empty"
)
TELLING = ("because", "must not", "on disk", "rather than", "in sync", "otherwise", "legacy", "we")


def sentence(chance, length):
    words = chance.choices(PLAIN.split(), k=length)
    if chance.random() < 0.4:
        words[chance.randrange(length)] = chance.choice(TELLING)
    return " ".join(words).capitalize() + "."


def source(chance, name):
    marker, imports, function = LANGUAGES[name.rpartition(".")[2]]
    parts = [imports.format(f"module_{chance.randrange(FILES)}") + "\n"]
    for _ in range(FUNCTIONS):
        comment = "".join(f"{marker} {sentence(chance, 12)}\n" for _ in range(chance.randint(1, 4)))
        own, called = (f"step_{chance.randrange(50_000)}" for _ in range(2))
        parts.append(comment + function.format(own, called))
    return "\n".join(parts)


def history(chance):
    """Input for `git fast-import`. Later commits edit a file or two; one in 100 renames one."""
    suffixes = list(LANGUAGES)
    names = [f"src/area_{n % 50}/module_{n}.{suffixes[n % len(suffixes)]}" for n in range(FILES)]
    bodies = [source(chance, name) for name in names]
    for number in range(COMMITS):
        message = f"{sentence(chance, 6)}\n\n{sentence(chance, 25)}\n"
        yield f"commit refs/heads/main\ncommitter T <t@example.com> {10**9 + number} +0000\n"
        yield f"data {len(message)}\n{message}"
        for index in [number] if number < FILES else chance.sample(range(FILES), 1 + number % 2):
            if number >= FILES and number % 100 == 0:
                yield f"D {names[index]}\n"
                names[index] = names[index].replace("/module_", "/module_x", 1)
            marker = LANGUAGES[names[index].rpartition(".")[2]][0]
            bodies[index] += f"\n{marker} {sentence(chance, 8)}\n"
            yield f"M 644 inline {names[index]}\ndata {len(bodies[index])}\n{bodies[index]}\n"


def main():
    with scratch_repository() as repo:
        repo.git("fast-import", "--quiet", stdin="".join(history(random.Random(7))))
        repo.git("reset", "-q", "--hard")
        size = sum(path.stat().st_size for path in repo.root.glob("src/*/*"))
        report("source", f"{FILES:,} files, {size / 1e6:.0f} MB, {COMMITS:,} commits")
        report("census", cost(repo, WATCHTOWER, "census"))
        report("census of one folder of 40 files", cost(repo, WATCHTOWER, "census", "src/area_1"))


if __name__ == "__main__":
    main()
