"""What can be measured about a passage and its file. `weights.yaml` says what each is worth."""

import re
from collections import Counter
from math import log2
from typing import NamedTuple

from watchtower.census.passages import PROSE, Passage, Setting
from watchtower.census.words import stems, terms

Features = dict[str, float]

_CHOSEN_NUMBER = re.compile(r"\b(?:\d{2,}|[2-9])\b")
_NAME = re.compile(r"\w+")
_EXPORTED = re.compile(r"^\s*(?:pub |public |export |func (?:\(.*?\) )?[A-Z])", re.MULTILINE)
# Only near the top and outside `src`, since `src/tools` and `com/example` are the product itself.
_PERIPHERAL = re.compile(
    r"^((?!src/|com/|org/)[^/]*/){0,2}(examples?|samples?|demos?|bench(es|marks?)?|fuzz\w*)/"
    r"|^(scripts?|tools?|xtask|contrib|docs?|website|playground|snippets)/"
    r"|^(example|sample|demo|bench)\w*\.\w+$"
    r"|^[^/]*\.config\.\w+$|(^|/)(jest|vite|webpack|rollup|babel|eslint)[^/]*\.config\.\w+$",
    re.IGNORECASE,
)


class Standing(NamedTuple):
    """A source file's place in its repository."""

    name: str
    lines: int
    importers: int
    changes: int
    most_changes: int  # of any file


def of_wording(passage: Passage, evidence: float, kinds: int) -> Features:
    """People explain at length what is not obvious, though a very long text only covers much."""
    text, medium = passage.text, _medium(passage)
    doublings = log2(max(15, len(text) * (1 if text.isascii() else 1.6)) / 100)
    return {
        f"setting {passage.setting}": 1,
        "evidence": evidence,
        f"evidence in {medium}": evidence,
        "kinds of evidence": log2(1 + kinds),
        f"length of {medium}": min(doublings, 1.5),
        "excess length": max(0, doublings - 1.5),
        "symbols": max(0, 1 - 6 * len(stems(text)) / len(text)) if text.isascii() and text else 0,
    }


def of_code(passage: Passage, has_stake: bool) -> Features:
    """What the code under a comment does. Documenting an API seldom decides anything."""
    code = passage.context
    head = code.partition("\n")[0]
    declares = passage.setting in (Setting.FUNCTION, Setting.TYPE)
    return {
        "code with a stake": has_stake,
        "code with a number": bool(_CHOSEN_NUMBER.search(code)),
        "exported declaration": declares and bool(_EXPORTED.search(code)),
        "doc comment": passage.is_doc_comment,
        # Go marks a doc comment only by opening it with the name.
        "opens with its name": passage.text.partition(" ")[0] in _NAME.findall(head),
    }


def of_company(passage: Passage, neighbours: int, vocabulary: Counter[str]) -> Features:
    """A remark stands out in a file that has few, and by words that the others do not use."""
    rare = sum(vocabulary[term] <= 2 for term in terms(passage.text))
    return {
        f"neighbours of {_medium(passage)}": log2(1 + neighbours) / 3,
        "rare words": log2(1 + rare) / 2,
    }


def of_file(passage: Passage, file: Standing) -> Features:
    # Nobody here writes thousands of lines in a commit or two: it is another project's file.
    is_copied = file.most_changes > 20 and file.lines > 1_000 * (file.changes + 1)
    return {
        f"activity under {_medium(passage)}": 2
        * log2(1 + file.changes)
        / log2(2 + file.most_changes),
        "importers": min(4, log2(1 + file.importers)) / 4,
        "side code": 2 * bool(_PERIPHERAL.search(file.name)),
        "copied file": is_copied,
    }


def _medium(passage: Passage) -> str:
    return "commit" if passage.commit else "prose" if passage.setting in PROSE else "comment"
