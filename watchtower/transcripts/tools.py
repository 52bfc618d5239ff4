"""A tool call as steps, whichever client made it."""

import os
import re
from collections.abc import Iterator

import orjson

from watchtower.transcripts import vocabulary
from watchtower.transcripts.patches import patch_edits
from watchtower.transcripts.records import Record, mappings, string
from watchtower.transcripts.steps import Kind, Step
from watchtower.transcripts.vocabulary import first_text

_HOOK_CONTEXT = re.compile(r"<hook_context>(.*?)</hook_context>", re.DOTALL)


def tool_steps(name: str, arguments: Record, step: Step) -> Iterator[Step]:
    """`step` has the call's id, times and outcome; this gives it its kind and subject."""
    tool = name.lower()
    if path := first_text(arguments, *vocabulary.PATH_FIELDS):
        step.path = path if path.startswith("/") else os.path.join(step.cwd, path)
    if tool in vocabulary.EDIT_TOOLS and not step.failed and (edits := _edits(arguments, step)):
        for path, old, new in edits:
            # `dataclasses.replace` takes several times as long.
            edit = Step(Kind.EDIT, step.id, step.at, step.cwd, step.text, "", path, old, new)
            edit.agent, edit.began, edit.reply = step.agent, step.began, step.reply
            yield edit
        return
    if tool in vocabulary.SHELL_TOOLS:
        step.kind, step.text = Kind.COMMAND, string(arguments.get("command"))
        if folder := first_text(arguments, *vocabulary.FOLDER_FIELDS):
            step.cwd = os.path.normpath(os.path.join(step.cwd, folder))
    elif tool in vocabulary.READ_TOOLS:
        step.kind = Kind.READ
    elif tool in vocabulary.SEARCH_TOOLS:
        step.kind, step.text = Kind.SEARCH, string(arguments.get("pattern"))
    else:
        step.text = f"{name} {_as_json(arguments)}"
    yield step


def as_arguments(given: object) -> Record:
    """A patch tool may take bare text."""
    return given if type(given) is dict else {"patch": given}


def split_hook_context(output: str) -> tuple[str, str]:
    """A tool's own output, and what hooks added to it."""
    return _HOOK_CONTEXT.sub("", output).rstrip(), "\n".join(_HOOK_CONTEXT.findall(output))


def speaker_of(prompt: str) -> Kind:
    return Kind.CONTEXT if vocabulary.HOOK_OPENING in prompt[:200] else Kind.USER


def _edits(arguments: Record, step: Step) -> list[tuple[str, str, str]]:
    if not step.path:
        patch = first_text(arguments, *vocabulary.PATCH_FIELDS)
        return [(os.path.join(step.cwd, path), old, new) for path, old, new in patch_edits(patch)]
    return [
        (
            step.path,
            first_text(one, *vocabulary.OLD_FIELDS),
            first_text(one, *vocabulary.NEW_FIELDS),
        )
        for one in mappings(arguments.get("edits")) or [arguments]
    ]


def _as_json(arguments: Record) -> str:
    try:
        return orjson.dumps(arguments).decode()
    except orjson.JSONEncodeError:  # orjson reads deeper nesting than it writes
        return ""
