"""Reads the node tree as a checklist, forgiving what is unambiguous and collecting the rest."""

import re
from dataclasses import replace
from difflib import get_close_matches

from yaml import MappingNode, Node, ScalarNode, SequenceNode

from watchtower.checklist.display import SEVERITIES
from watchtower.checklist.document import Fault
from watchtower.checklist.globs import GlobTooLarge, alternatives
from watchtower.checklist.model import Check, Checklist, Dimension, Spelling
from watchtower.text import in_prose, one_line

TAGS = ("run", "review")
MAX_DIMENSIONS = 1_000
MAX_GLOB_CHARACTERS = 50_000
MAX_CONTAINS = 100

_DIMENSION_KEYS = ("paths", "exclude", "contains", "unless_changed", "severity", "checks")
_TAGGED = re.compile(r"\[(run|review)\]\s*(.*)", re.IGNORECASE)
_TAG_OR_ANCHOR = re.compile(r"![^!\s]*(?=\s)|&(\S+)")
_SEVERAL_GLOBS = re.compile(r"(?:[^\s/*.]*[/*.]\S*\s+)+[^\s/*.]*[/*.]\S*")
_DOUBTFUL_GLOBS = (
    (r"^!", "! is an ordinary character in a glob; to leave files out, list them under `exclude`"),
    (r"\\", "\\ is an ordinary character in a glob; separate folders with /"),
    (r"^[^{]*,\s", "this is one glob with a comma in it; for several, write a list"),
    (r"\{[^}]*, ", "the space after a comma in braces is part of the name; remove it"),
    (r"^-", "this glob starts with a dash; in a list, put a space after the dash"),
    (r"^[“‘]", "curly quotes are part of this glob; use straight ones"),
)

Entries = dict[str, tuple[Node, Node]]


def _line(node: Node) -> int:
    return int(node.start_mark.line) + 1


def last_line(node: Node) -> int:
    """A block ends where the next one starts, so its last value says where its text does."""
    if isinstance(node, MappingNode | SequenceNode) and node.value and not node.flow_style:
        last = node.value[-1]
        return max(_line(node), last_line(last[1] if isinstance(node, MappingNode) else last))
    written = (node.end_mark.buffer or "")[node.start_mark.index : node.end_mark.index]
    return _line(node) + written.rstrip().count("\n")


def _is_null(node: Node) -> bool:
    return node.tag.endswith(":null")


def _items(node: Node) -> list[Node]:
    """A list's items; a lone value is a list of one."""
    if isinstance(node, SequenceNode):
        return list(node.value)
    return [] if _is_null(node) else [node]


class Reader:
    """`faults` make the checklist unusable. `doubts` are legal, but probably not what was meant."""

    def __init__(self, file: str) -> None:
        self._file = file
        self.faults: list[Fault] = []
        self.doubts: list[Fault] = []
        self._globs: set[str] = set()
        self._glob_characters = 0

    def checklist(self, root: Node | None) -> Checklist:
        top = self._entries(root) if isinstance(root, MappingNode) else {}
        if "dimensions" not in top and "include" not in top:
            raise Fault(1, "no `dimensions:` key; start with it and indent each dimension below")
        entries: Entries = {}
        if "dimensions" in top:
            key, body = top["dimensions"]
            if isinstance(body, MappingNode):
                entries = self._entries(body)
            elif _items(body):
                raise Fault(_line(key), "`dimensions` must map names to dimensions; write `NAME:`")
        if len(entries) > MAX_DIMENSIONS:
            raise Fault(_line(key), f"over the limit of {MAX_DIMENSIONS:,} dimensions; merge some")
        for name, (key, value) in top.items():
            if isinstance(value, MappingNode) and {"paths", "checks"} <= set(self._entries(value)):
                self._doubt(key, f"{name} is ignored here; indent it under `dimensions`")
            elif name != "include" and get_close_matches(name.lower()[:40], ["include"], 1, 0.8):
                self._doubt(key, f"{name!r} is ignored; for rule files, write `include`")
        read = (self._dimension(name, *nodes) for name, nodes in entries.items())
        dimensions = {dimension.name: dimension for dimension in read if dimension}
        included = _items(top["include"][1]) if "include" in top else []
        include = {self._glob(node, may_negate=True): _line(node) for node in included}
        return Checklist(dimensions, include, file=self._file)

    def _dimension(self, name: str, key: Node, body: Node) -> Dimension | None:
        if not name or not isinstance(body, MappingNode):
            self._fault(key, f"dimension {name!r} needs `paths`, `severity` and `checks` below it")
            return None
        entries = self._entries(body)
        self._note_unknown_keys(entries, _DIMENSION_KEYS)
        values = {field: _items(value) for field, (_, value) in entries.items()}
        for field, wanted in (
            ("paths", "at least one glob"),
            ("severity", "high, moderate or info"),
            ("checks", "at least one check"),
        ):
            if not values.get(field):
                where = entries[field][0] if field in entries else key
                self._fault(where, f"{name} has no `{field}`; give it {wanted}")
        severity = ""
        if values.get("severity"):
            severity = self._choice(entries["severity"][1], "severity", SEVERITIES)
        globs = {
            field: [Spelling(self._glob(node), _line(node)) for node in values.get(field, [])]
            for field in ("unless_changed", "exclude", "paths")
        }
        if len(values.get("contains", [])) > MAX_CONTAINS:
            self._fault(key, f"{name} is over the limit of {MAX_CONTAINS} texts in `contains`")
        return Dimension(
            name=name,
            severity=severity,
            paths=tuple(glob.text for glob in globs["paths"]),
            exclude=tuple(glob.text for glob in globs["exclude"]),
            unless_changed=tuple(glob.text for glob in globs["unless_changed"]),
            contains=tuple(map(self._literal, values.get("contains", []))),
            checks=tuple(
                replace(self._check(node), line=_line(node), last_line=last_line(node))
                for node in values.get("checks", [])
            ),
            line=_line(key),
            file=self._file,
            spellings={glob.text: glob for listed in globs.values() for glob in listed},
        )

    def _literal(self, node: Node) -> str:
        text = node.value.rstrip("\n") if isinstance(node, ScalarNode) else ""
        if not text.strip() or node.tag.startswith("!"):
            self._fault(node, 'expected text to look for; put it in quotes, as in "ALTER TABLE"')
        elif not text.replace("\t", " ").isprintable():
            self._fault(node, "`contains` looks at one line at a time; give text from one line")
        elif re.search(r"\\[bswd.(]|\.[*+]", text):
            self._doubt(node, "`contains` is literal text, not a regular expression")
        return str(text)

    def _glob(self, node: Node, may_negate: bool = False) -> str:
        if not isinstance(node, ScalarNode) or node.tag.startswith("!") or not node.value.strip():
            self._fault(node, 'expected a glob; put it in quotes, as in "src/**"')
            return ""
        glob: str = node.value.strip()
        folded = not node.style and node.end_mark.line > node.start_mark.line
        if "\n" in glob or (folded and _SEVERAL_GLOBS.fullmatch(glob[:2000])):
            self._fault(node, "these lines make one glob; start each with a dash and a space")
        for pattern, message in _DOUBTFUL_GLOBS:
            if re.search(pattern, glob.removeprefix("!") if may_negate else glob):
                self._doubt(node, message)
        if glob not in self._globs:
            self._globs.add(glob)
            try:
                self._glob_characters += sum(len(one) + 1 for one in alternatives(glob))
            except GlobTooLarge as error:
                raise Fault(_line(node), f"{error}; use a wildcard instead") from None
        if self._glob_characters > MAX_GLOB_CHARACTERS:
            limit = f"{MAX_GLOB_CHARACTERS:,} characters"
            raise Fault(_line(node), f"all globs together pass the limit of {limit}; use wildcards")
        return glob

    def _check(self, node: Node) -> Check:
        if not isinstance(node, MappingNode):
            return self._tagged(self._sentence(node), None)
        entries = self._entries(node)
        if "check" in entries:
            self._note_unknown_keys(entries, ("tag", "check"))
            if node.flow_style and any(_is_null(value) for _, value in entries.values()):
                self._fault(node, "a comma cuts this check short; put its text in quotes")
            tag = self._choice(entries["tag"][1], "tag", TAGS) if "tag" in entries else None
            return self._tagged(self._sentence(entries["check"][1]), tag)
        if len(entries) != 1 or "tag" in entries:
            self._fault(node, "this check has no text; add `check: TEXT`")
            return Check("", "")
        # `- run: the tests` and `- Careful: it locks` are sentences that YAML took for mappings.
        ((opening, (_, rest)),) = entries.items()
        if opening.lower() in TAGS:
            return Check(opening.lower(), self._sentence(rest))
        return self._tagged(f"{opening}: {self._sentence(rest)}", None)

    def _tagged(self, text: str, tag: str | None) -> Check:
        prefixed = _TAGGED.fullmatch(text)
        if prefixed and prefixed[2] and tag in (None, prefixed[1].lower()):
            return Check(prefixed[1].lower(), prefixed[2])
        return Check(tag or "review", text)

    def _sentence(self, node: Node) -> str:
        if not isinstance(node, ScalarNode) or _is_null(node) or not one_line(node.value):
            self._fault(node, "expected the text of a check; write it in quotes")
            return ""
        source = node.end_mark.buffer or ""
        prefix = _TAG_OR_ANCHOR.match(source, node.start_mark.index)
        if prefix and not node.style and not (prefix[1] and f"*{prefix[1]}" in source):
            report = self._doubt if prefix[1] else self._fault  # an anchor may be kept for later
            report(node, f"YAML drops the leading {prefix[0]}; put the check in quotes")
        after = source[node.end_mark.index : node.end_mark.index + 80]
        if not node.style and (cut := re.match(r" +#(\S)", after)):
            report = self._fault if cut[1].isdigit() else self._doubt
            report(node, "YAML drops everything from the # on; put the check in quotes")
        return one_line(node.value)

    def _choice(self, node: Node, what: str, choices: tuple[str, ...]) -> str:
        word = one_line(node.value, 40) if isinstance(node, ScalarNode) else "…"
        if word.lower() not in choices:
            self._fault(node, f"unknown {what} {word!r}; use {in_prose(choices, 'or')}")
        return word.lower()

    def _entries(self, mapping: MappingNode) -> Entries:
        own: Entries = {}
        merged: Entries = {}
        for key, value in mapping.value:
            if not isinstance(key, ScalarNode):
                self._fault(key, "expected a name before the colon; put the text in quotes")
            elif key.tag.endswith(":merge"):
                for source in _items(value):
                    if isinstance(source, MappingNode):
                        merged = self._entries(source) | merged
            elif (name := one_line(key.value)) in own:
                first = _line(own[name][0])
                self._fault(key, f"duplicate key {name!r}, first on line {first}; merge or rename")
            else:
                own[name] = key, value
        return merged | own

    def _note_unknown_keys(self, entries: Entries, known: tuple[str, ...]) -> None:
        """Other tools may add keys. A near miss is a typo that would silently change matching."""
        for name, (key, value) in entries.items():
            if name in known:
                continue
            meant = get_close_matches(name.lower()[:40], known, n=1, cutoff=0.8)
            if meant:
                self._fault(key, f"unknown key {name!r}; write `{meant[0]}`")
            elif isinstance(value, MappingNode) and "checks" in self._entries(value):
                self._fault(key, f"{name} is inside another dimension; indent it less")

    def _fault(self, node: Node, message: str) -> None:
        self.faults.append(Fault(_line(node), message))

    def _doubt(self, node: Node, message: str) -> None:
        self.doubts.append(Fault(_line(node), message))
