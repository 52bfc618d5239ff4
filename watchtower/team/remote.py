"""Moves our refs, and nothing else, to and from a git remote.

On the remote, each clone has `refs/watchtower/v1/CLONE`. Here, `refs/watchtower/local/` holds a
copy of each remote's refs and the last commit that was sent there.
"""

import os
import re
from dataclasses import dataclass, replace
from functools import cached_property
from subprocess import CompletedProcess

from watchtower.errors import WatchtowerError
from watchtower.git.repo import Repo, complaint, split_paths
from watchtower.masking import mask_secrets
from watchtower.store.events import digest

AUTHOR_SETTING = "watchtower.syncAuthor"

_SHARED = "refs/watchtower"
_LOCAL = f"{_SHARED}/local"
_SENT = f"{_LOCAL}/sent"
_REASON = re.compile(r"^remote: *(\S.*?) *$|^!\t.*\t(.*)$", re.MULTILINE)


class PushFailed(WatchtowerError):
    pass


@dataclass(frozen=True)
class Remote:
    repo: Repo
    name: str  # or a URL

    @classmethod
    def named(cls, repo: Repo, name: str) -> "Remote":
        """A remote's name or URL as it is; a folder by its full path, as git runs from the root."""
        remotes = repo.text("remote").split()
        if name in remotes or ":" in name:
            return cls(repo, name)
        if os.path.exists(name):
            return cls(repo, os.path.abspath(name))
        remedy = f"use one of: {', '.join(remotes)}" if remotes else "add one with `git remote add`"
        raise WatchtowerError(f"there is no remote {name!r}; {remedy}")

    def push_targets(self) -> list["Remote"]:
        """A `pushurl` can name another repository, whose refs are not those that were fetched."""
        if self.repo.config(f"remote.{self.name}.url") is None:
            return [self]
        fetched = self.repo.text("remote", "get-url", "--", self.name)
        urls = self.repo.text("remote", "get-url", "--push", "--all", "--", self.name).split("\n")
        return [self] if urls == [fetched] else [Remote(self.repo, url) for url in urls]

    @property
    def label(self) -> str:
        return mask_secrets(re.sub(r"(?<=://)[^/]*@", "", self.name))

    @property
    def key(self) -> str:
        return digest(self.name)[:12]

    @property
    def _copies(self) -> str:
        return f"{_LOCAL}/fetched/{self.key}"

    def fetch(self) -> None:
        # Every option overrides a setting of the user's that would reach beyond our refs.
        options = ["--no-tags", "--no-write-fetch-head", "--no-recurse-submodules", "--refmap="]
        options += ["--prune", "--no-prune-tags", "--no-filter", "--no-auto-gc", "--quiet"]
        if self.tips():  # so that the user's own history need not be walked to find what is new
            options.append(f"--negotiation-tip={self._copies}/*")
        refspecs = f"+{_SHARED}/*:{self._copies}/*", f"^{_LOCAL}/*"
        done = self._git("fetch", *options, "--", self.name, *refspecs)
        if done.returncode:
            raise WatchtowerError(
                f"cannot fetch from {self.label} ({mask_secrets(complaint(done.stderr))}); "
                "nothing is lost, so check `git remote -v` and your access, and sync again"
            )

    def tips(self) -> dict[str, str]:
        """The remote's refs as last fetched, named from below `refs/watchtower/`.

        A ref that is not a commit has an empty tip.
        """
        fields = "--format=%(refname) %(objecttype) %(objectname)"
        listing = self.repo.text("for-each-ref", fields, self._copies)
        rows = (line.rsplit(" ", 2) for line in listing.split("\n") if line)
        return {
            ref.removeprefix(f"{self._copies}/"): tip if kind == "commit" else ""
            for ref, kind, tip in rows
        }

    def was_sent_from_here(self, commit: str) -> bool:
        return bool(commit and self.repo.text("for-each-ref", "--contains", commit, _SENT))

    def push(self, commit: str, ref: str) -> None:
        """Never forced. It is noted first, because a push can arrive and still seem to fail."""
        self._set(f"{_SENT}/{self.key}", commit)
        options = ["--no-verify", "--no-follow-tags", "--no-signed", "--recurse-submodules=no"]
        refspec = f"{commit}:{_SHARED}/{ref}"
        done = self._git("push", "--porcelain", *options, "--", self.name, refspec)
        if done.returncode:
            said = _REASON.findall((done.stderr + done.stdout).decode(errors="replace"))
            reason = "; ".join(map("".join, said[:2] + said[2:][-1:])) or complaint(done.stderr)
            raise PushFailed(
                f"{self.label} did not take this clone's evidence ({mask_secrets(reason)[:300]}); "
                f"the team's was fetched and nothing is lost, so sync again once you may push to "
                f"{_SHARED}/*, or, if it wants an author, after `git config {AUTHOR_SETTING} EMAIL`"
            )
        self._set(f"{self._copies}/{ref}", commit)

    def _set(self, ref: str, commit: str) -> None:
        self._without_hooks.output("update-ref", ref, commit)

    def _git(self, *arguments: str) -> CompletedProcess[bytes]:
        return self._without_hooks.run(*arguments)

    @cached_property
    def _without_hooks(self) -> Repo:
        """The user's hooks guard their code, and a mirror refuses to push a single ref."""
        settings = {"core.hooksPath": os.devnull, f"remote.{self.name}.mirror": "false"}
        # Since git 2.54, hooks can also be set in the configuration.
        listed = self.repo.run("config", "-z", "--name-only", "--get-regexp", r"^hook\..*\.event$")
        hooks = (key.removesuffix(".event") for key in split_paths(listed.stdout))
        settings |= {f"{hook}.enabled": "false" for hook in hooks}
        settings["pack.window"] = "0"  # files of facts share nothing, and comparing them is costly
        env = dict(self.repo.env)
        for key, value in settings.items():
            position = int(env.get("GIT_CONFIG_COUNT") or 0)
            env |= {f"GIT_CONFIG_KEY_{position}": key, f"GIT_CONFIG_VALUE_{position}": value}
            env["GIT_CONFIG_COUNT"] = str(position + 1)
        return replace(self.repo, env=env)
