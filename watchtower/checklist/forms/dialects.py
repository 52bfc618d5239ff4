"""Other tools' globs, translated into ours."""

import re
from collections.abc import Callable

from watchtower.checklist.globs import MAX_GLOB_LENGTH, alternatives, expand_braces, path_as_glob

# Translates one pattern that has no choices left in it.
Dialect = Callable[[str], str]

_PART = re.compile(
    r"\\(?P<escaped>.)|\[(?P<set>[^\]/]+)\]|(?P<operator>[@?+*!])\((?P<group>[^()/]*)\)"
    r"|(?P<stars>(?<=[^/*])\*{2,}|\*{2,}(?=[^/*]))"
)
_NEGATED_GROUP = re.compile(r"!(?=\([^()/]*\))")
_ENDS_AT_FILES = re.compile(r"(?:\*\*(?:/\*)?|\*[^/]*\.[\w{},]+)$")
_MOST_IN_A_SET = 10


def gitignore(pattern: str) -> str:
    """Claude Code drops a final `/**` and reads the rest as a line of `.gitignore`."""
    folder_only = pattern.endswith("/") or bool(re.search(r"(?:^|/)[^*/]+/\*\*$", pattern))
    was_subtree = pattern.endswith("/**")
    pattern = pattern.removesuffix("/**").removesuffix("/")
    glob = _syntax(pattern, groups=False)
    if pattern.startswith("./"):
        return "/" + glob  # matches nothing, there as here
    if "/" not in pattern and glob != "**":
        glob = f"**/{glob}"
    if folder_only:
        return f"{glob}/**"
    return glob if _ENDS_AT_FILES.search(glob) and not was_subtree else glob + "{,/**}"


def minimatch(pattern: str) -> str:
    """From the root, and only files: `src` and `src/` match nothing in the folder."""
    glob = _syntax(pattern.rstrip("/"), groups=True)
    return f"/{glob}" if glob.startswith("*.") and "/" not in glob else glob


def minimatch_by_name(pattern: str) -> str:
    """Copilot matches a pattern that has no slash against the name of a file at any depth."""
    return minimatch(pattern if "/" in pattern or pattern == "**" else f"**/{pattern}")


def cursor(pattern: str) -> str:
    """Cursor leaves a folder's meaning open, so it gets the one that its author intended."""
    return minimatch(pattern + "**" if pattern.endswith("/") else pattern)


def ours(pattern: str) -> str:
    return pattern


DIALECTS: dict[str, Dialect] = {
    "claude-rule": gitignore,
    "cursor-rule": cursor,
    "copilot-instructions": minimatch_by_name,
    "coderabbit": minimatch,
}


def translate(written: str, dialect: Dialect, folder: str = "") -> str:
    """One glob of ours for `written`, which is relative to `folder`."""

    def inside(glob: str) -> str:
        return path_as_glob(folder) + glob.removeprefix("/") if folder else glob

    each = [inside(dialect(pattern)) for pattern in expand_braces(written[: MAX_GLOB_LENGTH + 1])]
    whole = inside(dialect(written))
    if set(alternatives(whole)) == {pattern for glob in each for pattern in alternatives(glob)}:
        return whole
    return "{" + ",".join(each) + "}"


def left_out_by(written: str) -> str | None:
    """What `!(a|b)` rules out, as a pattern of the same dialect. The group itself becomes `*`."""
    return _NEGATED_GROUP.sub("@", written) if _NEGATED_GROUP.search(written) else None


def split_at_commas(text: str) -> list[str]:
    """A list of globs on one line. A comma inside braces belongs to its glob."""
    parts, depth = [""], 0
    for character in text:
        depth = max(0, depth + (character == "{") - (character == "}"))
        if character == "," and not depth:
            parts.append("")
        else:
            parts[-1] += character
    return [part.strip() for part in parts if part.strip()]


def _syntax(pattern: str, groups: bool) -> str:
    def replace(part: re.Match[str]) -> str:
        if part["escaped"]:
            return path_as_glob(part["escaped"])
        if part["set"]:
            return _set(part["set"])
        if part["stars"]:  # only a whole segment of stars crosses folders
            return "*"
        if not groups:
            return part[0]
        if part["operator"] == "!":
            return "*"
        return _choice([""] * (part["operator"] in "?*") + part["group"].split("|"))

    return _PART.sub(replace, pattern)


def _set(members: str) -> str:
    """A negated or long set becomes `?`, which matches a little more."""
    ranges = re.findall(r"(.)(?:-(.))?", members)
    codes = [range(ord(first), ord(last or first) + 1) for first, last in ranges]
    if members[0] in "!^" or "," in members or not 0 < sum(map(len, codes)) <= _MOST_IN_A_SET:
        return "?"
    return _choice([path_as_glob(chr(code)) for some in codes for code in some])


def _choice(options: list[str]) -> str:
    distinct = list(dict.fromkeys(options))
    return distinct[0] if len(distinct) == 1 else "{" + ",".join(distinct) + "}"
