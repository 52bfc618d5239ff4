"""Which tracked files a census reads, and why it leaves the others."""

import os
import re
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from posixpath import basename

from watchtower import paths
from watchtower.census import worktree
from watchtower.census.documents import is_document
from watchtower.census.languages import is_script, is_source, may_be_code
from watchtower.errors import WatchtowerError
from watchtower.git.changes import tracked_paths, untracked_paths
from watchtower.git.repo import Repo, split_paths

GUIDELINE = 20  # more source files than this, and a terminal user is asked to narrow the scope

UNREAD_LANGUAGE = "language not read"

_LEFT_OUT = {
    "vendored": paths.is_vendored,
    "generated": paths.is_generated,
    "tests": paths.is_test,
}
_EARLIER_AUDIT = re.compile(r"(^|/)docs/audit/")
_RELEASE_OR_LEGAL = re.compile(
    r"(^|/)\.?(change(s|logs?|sets?)|history|(\d+[-_])?news|release[-_ ]?notes|releases|"
    r"release(?=-v?\d)|announce(ments)?|_posts|blog|deprecat(ions|ed)|"
    r"([^/]*\d[-_])?(upgrad(e|ing)|migrati(on|ng)(?=[-_])|(?-i:MIGRATI(ON|NG)))([-_]guide)?"
    r"|licen[cs]es?|copying|notice|authors|contributors|code[-_]of[-_]conduct)"
    r"([-_](mit|apache|v?\d)[^/]*)?[./]",
    re.IGNORECASE,
)
_LOCALE = re.compile(
    r"(?<![^/._-])(en|ja|jp|zh|cn|ko|kr|fr|de|es|pt|ru|it|tr|vi|uk)([-_][a-z]{2,4})?(?=[/.])",
    re.IGNORECASE,
)
_TOP_LEVEL_OR_DOCS = re.compile(r"[^/]+$|(docs?|documentation|\.github)/", re.IGNORECASE)


@dataclass(frozen=True)
class Scope:
    target: str  # from the repository root; empty for all of it
    tracked: list[str]  # in the whole repository
    sources: list[str]  # largest first
    documents: list[str]
    left_out: dict[str, str] = field(default_factory=dict)  # each path, and the reason
    top: int | None = None

    @property
    def label(self) -> str:
        whole = self.target or "whole repository"
        return f"{whole}, the {self.top} largest source files" if self.top else whole

    def largest(self, count: int) -> "Scope":
        if count >= len(self.sources):
            return self
        smaller = dict.fromkeys(self.sources[count:], f"not among the {count} largest")
        return replace(
            self, sources=self.sources[:count], left_out=self.left_out | smaller, top=count
        )

    def without(self, documents: Collection[str], reason: str) -> "Scope":
        dropped = {name: reason for name in self.documents if name in documents}
        kept = [name for name in self.documents if name not in dropped]
        return replace(self, documents=kept, left_out=self.left_out | dropped)

    def covers(self, name: str) -> bool:
        """Whether a source file of this name would be in scope, if it still existed."""
        below = _below(self.target, name)
        return below is not None and is_own_source(below) and not self.top


def is_own_source(name: str) -> bool:
    return is_source(name) and paths.is_own(name)


def target_of(repo: Repo, path: Path) -> str:
    """A path that the user typed, from the repository root."""
    real, root = Path(os.path.realpath(path)), repo.root.resolve()
    if not real.is_relative_to(root):
        raise WatchtowerError(f"{path} is outside this repository; run the census from there")
    if not real.exists():
        raise WatchtowerError(f"{path} does not exist; name a file or directory, or nothing")
    return "" if real == root else real.relative_to(root).as_posix()


def select(repo: Repo, target: str) -> Scope:
    tracked = tracked_paths(repo)
    if target and (repo.root / target).is_file():
        return _single_file(repo, target, tracked)
    # Names are judged from the target down, so that asking for `vendor/x` or `tests` works.
    inside = {name: below for name in tracked if (below := _below(target, name))}
    if target and not inside:
        raise WatchtowerError(f"git tracks nothing in {target}; `git add` it, or name another path")
    sources = [name for name in inside if _is_program(repo, name)]
    documents = [
        name for name in inside if is_document(name) and (target or _TOP_LEVEL_OR_DOCS.match(name))
    ]
    known = set(tracked)
    reasons = {name: _reason_by_name(inside[name]) for name in sources + documents}
    reasons |= {name: reasons[name] or _document_reason(name, known) for name in documents}
    reasons |= {
        name: UNREAD_LANGUAGE
        for name, below in inside.items()
        if name not in reasons and _is_unread_code(below)
    }
    left_out = {name: reason for name, reason in reasons.items() if reason}
    left_out |= {
        n: "untracked" for n in untracked_paths(repo) if is_source(_below(target, n) or "")
    }
    left_out |= _marked_in_attributes(repo, sources + documents)
    sources = [name for name in sources if name not in left_out]
    sources.sort(key=lambda name: -_size(repo.root / name))
    return Scope(target, tracked, sources, [n for n in documents if n not in left_out], left_out)


def _single_file(repo: Repo, name: str, tracked: list[str]) -> Scope:
    if _is_program(repo, name):
        return Scope(name, tracked, [name], [])
    if is_document(name):
        return Scope(name, tracked, [], [name])
    return Scope(name, tracked, [], [], {name: UNREAD_LANGUAGE})


def _is_program(repo: Repo, name: str) -> bool:
    if is_document(name):
        return False
    if "." in basename(name):
        return is_source(name)
    return is_script(worktree.text(repo.root, name)[:200])


def _is_unread_code(name: str) -> bool:
    is_setting = "/." in f"/{name}" or paths.is_manifest(name) or is_document(name)
    return may_be_code(name) and paths.is_product(name) and not is_setting


def _below(target: str, name: str) -> str | None:
    if not target:
        return name
    return name[len(target) + 1 :] if name.startswith(f"{target}/") else None


def _reason_by_name(name: str) -> str:
    return next((reason for reason, applies in _LEFT_OUT.items() if applies(name)), "")


def _document_reason(name: str, tracked: Collection[str]) -> str:
    if _EARLIER_AUDIT.search(name):
        return "audit report"
    if _RELEASE_OR_LEGAL.search(name):
        return "release notes or legal text"
    if locale := _LOCALE.search(name):
        before, after = name[: locale.start()], name[locale.end() :]
        originals = (f"{before}en{after}", (before[:-1] + after).lstrip("/"))
        if any(original != name and original in tracked for original in originals):
            return "translation"
    return ""


def _marked_in_attributes(repo: Repo, names: list[str]) -> dict[str, str]:
    query = ("check-attr", "-z", "--stdin", "linguist-vendored", "linguist-generated")
    fields = split_paths(repo.output(*query, stdin=os.fsencode("".join(f"{n}\0" for n in names))))
    return {
        name: attribute.removeprefix("linguist-")
        for name, attribute, value in zip(fields[::3], fields[1::3], fields[2::3], strict=True)
        if value in ("set", "true")
    }


def _size(path: Path) -> int:
    with suppress(OSError):
        return path.lstat().st_size
    return 0
