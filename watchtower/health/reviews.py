"""The documents that hold findings: past reviews and the debt register."""

import re
from pathlib import Path

from watchtower.errors import WatchtowerError, describe
from watchtower.health import markdown
from watchtower.health.findings import Finding, find_findings
from watchtower.health.locations import DEBT, REVIEWS, Warn, readable, shown

_NOT_A_REVIEW = re.compile(
    r"(?:^|/)(?:readme\.md|index\.md|\W?_?templates?[/.])|[-_]template\.md", re.I
)
_DATE = re.compile(r"\d{4}-\d\d-\d\d")


def read_findings(root: Path, warn: Warn) -> list[Finding]:
    """The debt register, which reviews refer to, then the reviews by the dates in their names."""
    reviews = readable(root, (root / REVIEWS).rglob("*.md"), warn)
    reviews.sort(key=lambda path: _DATE.findall(shown(root, path)))
    findings = []
    for path in [*readable(root, root.glob(DEBT), warn), *reviews]:
        name = shown(root, path)
        try:
            if not _NOT_A_REVIEW.search(name):
                findings += find_findings(markdown.read(path, name), name)
        except (WatchtowerError, OSError) as error:
            warn(f"skipped a file: {describe(error)}")
    return findings
