"""Puts one question to a model, through a program of the user's, and reads its JSON answer."""

import json
import os
import re
import signal
import subprocess
import tempfile
from abc import ABC, abstractmethod
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from watchtower.errors import WatchtowerError, describe
from watchtower.git.repo import environment_outside_hooks
from watchtower.masking import mask_secrets, masked_line

Json = dict[str, Any]

DEFAULT_SECONDS = 120
# Our agent hooks do nothing under this, so a judge's own session is never closed and judged.
JUDGE_VARIABLE = "WATCHTOWER_JUDGE"
_CODE_BLOCK = re.compile(r"```(?:json)?\s*(\{.*\})\s*```", re.DOTALL)
_running: set[subprocess.Popen[str]] = set()


class JudgeError(WatchtowerError):
    def __init__(self, cause: str) -> None:
        super().__init__(f"the judge {cause}; `watchtower judge status` shows how it is set up")
        self.cause = cause


@dataclass(frozen=True)
class Judge(ABC):
    command: tuple[str, ...]
    seconds: float = DEFAULT_SECONDS

    def ask(self, instructions: str, material: str, schema: Json) -> Json:
        """The answer has the keys that `schema` requires; their values are still untrusted."""
        answer = self._consult(instructions, mask_secrets(material), schema)
        if missing := [key for key in schema.get("required", ()) if key not in answer]:
            raise JudgeError(f"answered without {', '.join(missing)}")
        return answer

    def preview(self, instructions: str, material: str, schema: Json) -> str:
        """Every word that `ask` would send."""
        return _prompt(instructions, mask_secrets(material), schema)

    @abstractmethod
    def _consult(self, instructions: str, material: str, schema: Json) -> Json: ...

    def _run(self, options: list[str], prompt: str, **variables: str) -> tuple[int, str, str]:
        """Exit status, output and errors. An empty folder keeps a project's settings out."""
        with tempfile.TemporaryDirectory(prefix="watchtower-judge-") as folder:
            try:
                process = subprocess.Popen(
                    [*self.command, *options],
                    cwd=folder,
                    env=environment_outside_hooks()
                    | {JUDGE_VARIABLE: "1", "PWD": folder, **variables},
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.PIPE,
                    encoding="utf-8",
                    errors="replace",
                    start_new_session=True,
                )
            except OSError as error:
                raise JudgeError(f"could not start ({describe(error)})") from None
            with process:
                _running.add(process)
                try:
                    output, errors = process.communicate(prompt, self.seconds)
                except subprocess.TimeoutExpired:
                    raise JudgeError(f"gave no answer in {self.seconds:g} s") from None
                finally:
                    _running.discard(process)
                    _end_with_children(process)
        return process.returncode, output, errors


class CommandJudge(Judge):
    """Any program that reads a prompt and prints JSON."""

    def _consult(self, instructions: str, material: str, schema: Json) -> Json:
        status, output, errors = self._run([], _prompt(instructions, material, schema))
        if status:
            raise _failure(errors or output, status)
        block = _CODE_BLOCK.search(output)  # small models fence their JSON whatever they are told
        answer = _json_object(output) or _json_object(block[1] if block else "")
        if not answer:
            raise JudgeError(f"did not answer with a JSON object ({_excerpt(output)})")
        return answer


class ClaudeJudge(Judge):
    """`claude -p` under the user's login, with no tools, hooks, memory files or transcript."""

    def _consult(self, instructions: str, material: str, schema: Json) -> Json:
        options = ["-p", "--safe-mode", "--strict-mcp-config", "--no-session-persistence"]
        options += ["--tools", "", "--model", "haiku", "--system-prompt", instructions]
        options += ["--output-format", "json", "--json-schema", _compact(schema)]
        # Left alone, the client retries a 401 or a 429 for three minutes.
        status, output, errors = self._run(options, material, CLAUDE_CODE_MAX_RETRIES="1")
        result = _json_object(output)
        said = str(result.get("result") or result.get("errors") or errors or output)
        if status or result.get("is_error"):
            raise _failure(said, status)
        answer = result.get("structured_output")
        if not isinstance(answer, dict):
            raise JudgeError(f"answered in prose ({_excerpt(said)})")
        return answer


def list_schema(key: str, fields: Json, optional: Collection[str] = ()) -> Json:
    """Of an answer that is one list of objects."""
    required = [name for name in fields if name not in optional]
    items = {"type": "object", "properties": fields, "required": required}
    properties = {key: {"type": "array", "items": items}}
    return {"type": "object", "properties": properties, "required": [key]}


def _prompt(instructions: str, material: str, schema: Json) -> str:
    return (
        f"{instructions}\nAnswer only with JSON of this schema: {_compact(schema)}\n\n{material}\n"
    )


def _compact(schema: Json) -> str:
    return json.dumps(schema, separators=(",", ":"), ensure_ascii=False)


def _json_object(text: str) -> Json:
    with suppress(ValueError, RecursionError):
        if isinstance(value := json.loads(text), dict):
            return value
    return {}


def _excerpt(text: str) -> str:
    return masked_line(text[:20_000], 160) or "it printed nothing"


def _failure(said: str, status: int) -> JudgeError:
    return JudgeError(f"failed with exit status {status} ({_excerpt(said)})")


def end_running() -> None:
    """End the judges that other threads wait for: Ctrl-C does not reach their sessions."""
    for process in list(_running):
        _end_with_children(process)


def _end_with_children(process: subprocess.Popen[str]) -> None:
    if process.returncode is not None:
        return
    if hasattr(os, "killpg"):
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
