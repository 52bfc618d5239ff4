"""How `suggest` prints its drafts, and offers them on a terminal."""

import difflib

import click

from watchtower.cli.terminal import print_diff
from watchtower.errors import WatchtowerError, warn
from watchtower.git.repo import Repo
from watchtower.history.drafts import Addition, Suggestion, as_yaml
from watchtower.text import counted

_MOST_EVIDENCE = 5


def print_all(suggestions: list[Suggestion], commits: int) -> None:
    """As YAML, with the rest in comments, so that any of it can be pasted."""
    if not suggestions:
        print(f"Nothing to suggest from {counted(commits, 'commit')}.")
        return
    print("# Drafts, best first. Paste any under `dimensions:`, or run this on a terminal.")
    for one in suggestions:
        print()
        for line in _reasons(one, commits):
            print(f"  # {line}")
        print(as_yaml(one.dimension), end="")


def offer(repo: Repo, suggestions: list[Suggestion], commits: int) -> None:
    added = 0
    for number, one in enumerate(suggestions, 1):
        click.secho(f"\n{number}/{len(suggestions)}  {one.dimension.name}", bold=True)
        print("\n".join(_reasons(one, commits)), end="\n\n")
        try:
            addition = Addition.of(repo.root, one.dimension)
        except WatchtowerError as error:
            print(as_yaml(one.dimension))
            warn(str(error))
            continue
        before, after = (text.decode().splitlines() for text in (addition.before, addition.after))
        names = addition.name, addition.name
        print_diff(list(difflib.unified_diff(before, after, *names, n=1, lineterm="")))
        answers = click.Choice(["y", "n", "q", "yes", "no", "quit"], case_sensitive=False)
        answer = click.prompt("Add it? [y]es, [n]o, [q]uit", "n", type=answers, show_choices=False)
        if answer[0] == "q":
            break
        if answer[0] == "y":
            addition.write()
            added += 1
    if added:
        print(f"\nAdded {counted(added, 'dimension')}. Reword as you see fit, and commit it.")


def _reasons(suggestion: Suggestion, commits: int) -> list[str]:
    lines = [
        f"{suggestion.summary}.",
        *(f"  {one}" for one in suggestion.evidence[:_MOST_EVIDENCE]),
    ]
    return [*lines, f"It would have fired on {suggestion.fires:,} of {counted(commits, 'commit')}."]
