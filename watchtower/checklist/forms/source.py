"""A rule file while it is being read, and what every reader does with it."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from watchtower.checklist.forms import dialects
from watchtower.checklist.forms.dialects import left_out_by, translate
from watchtower.checklist.forms.front_matter import Field
from watchtower.checklist.forms.items import listed_checks, template_checks
from watchtower.checklist.globs import path_as_glob
from watchtower.checklist.model import (
    CHARACTERS_PER_TOKEN,
    Dimension,
    Form,
    IgnoredScope,
    Spelling,
)
from watchtower.text import one_line

SCOPE_KEYS = ("paths", "globs", "applyTo", "path", "glob", "apply_to", "applyto", "appliesTo")


@dataclass
class Source:
    name: str
    folder: str  # the one that its scope is relative to: empty, or ending in a slash
    form: Form
    text: str
    fields: dict[str, Field]
    ignored: list[IgnoredScope] = field(default_factory=list)

    def globs(self, key: str) -> list[Spelling]:
        return self.fields[key].values(split=True) if key in self.fields else []

    def ignore(self, line: int, detail: str) -> None:
        self.ignored.append(IgnoredScope(line, detail))

    def note_foreign_keys(self, tool: str, own: str, outcome: str) -> None:
        """A scope under another tool's key, where the file has none under its own."""
        for key in SCOPE_KEYS:
            if key != own and not self.globs(own) and not is_everything(self.globs(key)):
                detail = f"{tool} ignores `{key}:`, so {outcome}; write `{own}:`"
                self.ignored.append(IgnoredScope(self.fields[key].line, detail, key, (own,)))

    def everywhere(self, *loaded_by: str) -> Dimension:
        """Its checks, for every change in its folder."""
        read = template_checks if self.form == "template" else listed_checks
        return Dimension(
            name=one_line(self.name),
            severity="moderate",
            paths=(path_as_glob(self.folder) + "**",),
            checks=read(self.text),
            line=1,
            file=self.name,
            form=self.form,
            always_on=True,
            loaded_by=loaded_by,
            tokens=len(self.text) // CHARACTERS_PER_TOKEN,
        )

    def scoped(self, globs: list[Spelling], *loaded_by: str) -> Dimension:
        whole = self.everywhere(*loaded_by)
        return whole if is_everything(globs) else with_scope(whole, globs, self.folder)


def is_everything(globs: list[Spelling]) -> bool:
    return not globs or (
        any(glob.text in ("**", "**/*") for glob in globs)
        and not any(glob.text.startswith("!") for glob in globs)
    )


def with_scope(dimension: Dimension, globs: Iterable[Spelling], folder: str = "") -> Dimension:
    dialect = dialects.DIALECTS.get(dimension.form, dialects.ours)
    paths: dict[str, Spelling] = {}
    exclude: dict[str, Spelling] = {}
    for glob in globs:
        negated = glob.text.startswith("!") and not glob.text.startswith("!(")
        translated = translate(glob.text[1:] if negated else glob.text, dialect, folder)
        (exclude if negated else paths).setdefault(translated, glob)
        if not negated and dialect is not dialects.gitignore and (rest := left_out_by(glob.text)):
            exclude[translate(rest, dialect, folder)] = glob
    everything = dimension.paths if exclude and dialect is not dialects.gitignore else ()
    return replace(
        dimension,
        paths=tuple(paths) or everything,
        exclude=tuple(exclude),
        spellings=exclude | paths,
        always_on=False,
    )
