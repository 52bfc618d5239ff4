"""Globs that match no file, each with the spelling that was probably meant."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from typing import NamedTuple

from watchtower.checklist.forms import dialects
from watchtower.checklist.globs import GlobTooLarge, alternatives, matches_by_glob, path_as_glob
from watchtower.checklist.include import selected
from watchtower.checklist.model import Checklist, Dimension
from watchtower.checklist.project import Project
from watchtower.git.changes import ignored_paths
from watchtower.git.repo import Repo
from watchtower.text import one_line

_MOST_WITH_A_SUGGESTION = 100


class DeadGlob(NamedTuple):
    dimension: Dimension
    key: str  # paths, exclude or unless_changed
    glob: str  # as the dimension has it
    meant: tuple[str, ...]  # as the file's own tool would have them
    submodule: str | None = None

    @property
    def line(self) -> int:
        return self.dimension.spelling(self.glob).line

    @property
    def detail(self) -> str:
        written = self.dimension.spelling(self.glob).text
        cause = f"`{written}` matches no tracked file"
        if self.submodule:
            cause += f": git sees a change in a submodule as one path, `{self.submodule}`"
        meant = " and ".join(f"`{glob}`" for glob in self.meant)
        return one_line(f"{cause}; write {meant}" if meant else f"{cause}; correct or remove it")


def checklist_warnings(repo: Repo, checklist: Checklist) -> list[str]:
    """Why some of a valid checklist shows nothing, as `FILE:LINE: cause; remedy`."""
    return [
        *checklist.skipped.values(),
        *(f"{file}:{line}: {message}" for file, line, message in unmatched(repo, checklist)),
    ]


def unmatched(repo: Repo, checklist: Checklist) -> list[tuple[str, int, str]]:
    """The file, line and message for each glob that finds nothing, those of `include` too."""
    project = Project(repo)
    found = [(one.dimension.file, one.line, one.detail) for one in dead_globs(project, checklist)]
    names = [name for file in checklist.rule_files.values() for name in (file.name, *file.links)]
    for glob, line in checklist.include.items():
        if not glob.startswith("!") and not selected([glob], [*names, *checklist.skipped]):
            meant = _first_that_matches(_respellings(glob, project), project, dialects.ours)
            remedy = f"write `{'` and `'.join(meant)}`" if meant else "correct or remove it"
            found.append((checklist.file, line, one_line(f"`{glob}` includes no file; {remedy}")))
    return found


def dead_globs(project: Project, checklist: Checklist) -> list[DeadGlob]:
    """An `exclude` that matches nothing does no harm, so it counts only if it is misspelt."""
    live = checklist.live_globs(project.files)
    dead = [
        DeadGlob(dimension, key, glob, ())
        for dimension in checklist.dimensions.values()
        for key in ("paths", "exclude", "unless_changed")
        for glob in dict.fromkeys(getattr(dimension, key))
        if glob not in live and (key == "paths" or not dimension.included)
    ]
    # An agent also reads files that git ignores, and its client then loads their rules.
    samples = {
        one.glob: re.sub(r"[*?]+", "x", alternatives(one.glob)[0].replace("**/", ""))
        for one in dead
    }
    ignored = ignored_paths(project.repo, samples.values())
    dead = [one for one in dead if not (one.dimension.loaded_by and samples[one.glob] in ignored)]
    explained = [_explained(one, project) for one in dead[:_MOST_WITH_A_SUGGESTION]]
    return [one for one in explained + dead[len(explained) :] if one.key != "exclude" or one.meant]


def _explained(dead: DeadGlob, project: Project) -> DeadGlob:
    written = dead.dimension.spelling(dead.glob).text
    for submodule in project.submodules:
        if re.search(rf"(?:^|[/{{,]){re.escape(submodule)}/", dead.glob):
            return dead._replace(meant=(path_as_glob(submodule),), submodule=submodule)
    dialect, folder = _dialect_of(dead.dimension)
    meant = _first_that_matches(_respellings(written, project), project, dialect, folder)
    return dead._replace(meant=meant)


def _dialect_of(dimension: Dimension) -> tuple[dialects.Dialect, str]:
    """How to `translate` a glob that is written in its file."""
    if not dimension.included:
        return dialects.ours, ""
    from watchtower.checklist.forms.readers import reader_of  # loads the Markdown parser

    return dialects.DIALECTS.get(dimension.form, dialects.ours), reader_of(dimension.file)[1]


def _respellings(glob: str, project: Project) -> Iterator[list[str]]:
    """The likeliest first. Several globs that were written as one come back as several."""
    parts = [part for one in dialects.split_at_commas(glob) for part in re.split(r"[;|] *", one)]
    if "{" not in glob and "(" not in glob:
        yield [word for part in parts for word in part.split()]
    elif "(" not in glob:
        yield parts
    tidy = re.sub(r", +", ",", glob.lstrip("\"'“‘`- ").rstrip("\"'”’` "))
    tidy = re.sub(r"\{([^,{}]*)\}", r"\1", tidy)
    tidy = re.sub(r"[/\\]+", "/", tidy).removeprefix("./")
    yield [tidy]
    yield [re.sub(r"\[([^\]/]+)\]", r"\\[\1\\]", tidy)]
    yield [dialects.minimatch(tidy)]
    stem = tidy.rstrip("/")
    yield [f"{stem}/**"]
    yield [stem]
    yield [re.sub(r"/(\*[^*/]*)$", r"/**/\1", tidy)]
    yield [f"**/{tidy}"]
    yield [f"**/{stem}/**"]
    yield [_nearest_names(tidy, project)]


def _nearest_names(glob: str, project: Project) -> str:
    """With a slip in a literal name mended: its case, or one or two letters."""
    folder, rest = "", glob.split("/")
    while rest and not re.search(r"[*?{]", rest[0]):
        name = rest.pop(0)
        ending = "/" if rest else ""
        if name and folder + name + ending not in project.paths:
            inside = (path[len(folder) :] for path in project.paths if path.startswith(folder))
            pattern = re.compile(f"[^/]+{ending}")
            names = {one.lower(): one.rstrip("/") for one in inside if pattern.fullmatch(one)}
            close = get_close_matches(name.lower() + ending, names, n=1, cutoff=0.85)
            name = names[close[0]] if close else name
        folder += name + ending
    tail = "/".join(rest)
    other = {".yml": ".yaml", ".yaml": ".yml"}
    if folder + tail == glob:
        return re.sub(r"\.\w+$", lambda end: other.get(end[0], end[0].lower()), glob)
    return folder + tail


def _first_that_matches(
    choices: Iterator[list[str]], project: Project, dialect: dialects.Dialect, folder: str = ""
) -> tuple[str, ...]:
    for choice in choices:
        try:
            globs = [dialects.translate(glob, dialect, folder) for glob in choice if glob]
            # The longest literal part rules out most files far faster than the automaton does.
            patterns = (pattern for glob in globs for pattern in alternatives(glob))
            literals = {max(re.split(r"\*+/?|\?", pattern), key=len) for pattern in patterns}
            files = [file for text in literals for file in project.files if text in file]
            if matches_by_glob(globs, files):
                return tuple(choice)
        except GlobTooLarge:
            continue
    return ()
