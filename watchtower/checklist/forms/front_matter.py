"""A rule file's front matter, read by line: `globs: *.ts` is common, and is not valid YAML."""

import re
from dataclasses import dataclass, field

from watchtower.checklist.forms.dialects import split_at_commas
from watchtower.checklist.model import Spelling
from watchtower.errors import WatchtowerError

MAX_CHARACTERS = 20_000

FRONT_MATTER = re.compile(r"\A\s*---[ \t]*\n((?s:.*?))^---[ \t]*$", re.M)
_KEY = re.compile(r"[\"']?([\w-]+)[\"']?[ \t]*:(.*)")
_QUOTED = re.compile(r"\"((?:[^\"\\]|\\.)*)\"|'((?:[^']|'')*)'")
_COMMENT = re.compile(r"(?:^|\s)#.*")
_NO_VALUE = re.compile(r"[|>][+-]?|null|~|")


@dataclass
class Field:
    line: int
    rows: list[Spelling] = field(default_factory=list)  # its value, line by line

    def values(self, split: bool = False) -> list[Spelling]:
        """Of a list in either style, or one value. `split` also cuts each at its commas."""
        found: list[Spelling] = []
        in_brackets = self.rows[0].text.startswith("[") if self.rows else False
        in_brackets = in_brackets and _COMMENT.sub("", self.rows[-1].text).rstrip().endswith("]")
        for number, (text, line) in enumerate(self.rows):
            if in_brackets:
                text = text.removeprefix("[") if number == 0 else text
                text = re.sub(r"\]\s*(?:#.*)?$", "", text) if number == len(self.rows) - 1 else text
            for value in _values(re.sub(r"^-\s+", "", text), split or in_brackets):
                parts = split_at_commas(value) if split else [value]
                found += [Spelling(part, line) for part in parts if part]
        return found

    @property
    def word(self) -> str:
        return next((value.text.lower() for value in self.values()), "")


def read_front_matter(text: str) -> dict[str, Field]:
    block = FRONT_MATTER.match(text)
    if block and len(block[1]) > MAX_CHARACTERS:
        raise WatchtowerError(f"its front matter passes {MAX_CHARACTERS:,} characters; shorten it")
    fields: dict[str, Field] = {}
    current = Field(0)
    first_line = text.count("\n", 0, block.start(1)) + 1 if block else 0
    for line, row in enumerate(block[1].split("\n") if block else (), first_line):
        if key := _KEY.fullmatch(row):
            current = fields[key[1]] = Field(line)
            row = key[2]
        if not _NO_VALUE.fullmatch(_COMMENT.sub("", row).strip()):
            current.rows.append(Spelling(row.strip(), line))
    return fields


def _values(text: str, split: bool) -> list[str]:
    values = []
    while text := text.lstrip(", \t"):
        if quoted := _QUOTED.match(text):
            double, single = quoted.groups()
            values.append(re.sub(r"\\([\\\"])", r"\1", double or "") or single or "")
            text = text[quoted.end() :]
        elif bare := _COMMENT.sub("", text).strip():
            values.append(split_at_commas(bare)[0] if split else bare)
            text = text[len(values[-1]) :]
        else:
            break
    return values
