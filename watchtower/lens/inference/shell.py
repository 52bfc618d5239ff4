"""What a shell command does, as far as its text tells. Nothing here runs it.

`shlex` knows neither here-documents nor where one command ends, and is too slow for every step.
"""

import posixpath
import re
from dataclasses import dataclass
from functools import cached_property

_HEREDOC = re.compile(r"<<-?\s*\\?(['\"]?)(\w+)\1([^\n]*)\n.*?(?:\n\s*\2\b|\Z)", re.DOTALL)
_TOKEN = re.compile(
    r"""&&|\|\|?|[;\n()]|\d?>&\d|[\d&]?>>?|(?:[^\s;&|()>'"\\]+|\\.|'[^']*'|"(?:[^"\\]|\\.)*")++""",
    re.DOTALL,
)
_QUOTING = re.compile(r"""'([^']*)'|"((?:[^"\\]|\\.)*)"|\\(.)""", re.DOTALL)
_ESCAPE = re.compile(r'\\(["\\$`])')
_PREAMBLE = re.compile(r"\w+=.*|sudo|env|time|command|exec|do|then|else|if|xargs|[{!]|-.*", re.S)
_FILE_NAME = re.compile(r"[\w@~./*+\[\]-]*(?:\w\.[A-Za-z]\w*|/[\w.*-]*|file)|\.\w[\w.]*")
_SCRIPTED_WRITE = re.compile(r"write_text\(|writeFile|open\([^)]*['\"][wa]['\"]|File\.write")
_QUOTED_FILE = re.compile(r"""['"]([\w./-]+\.[A-Za-z]\w*)['"]""")

_PIECE = re.compile(r"[a-z0-9]+")

_INCIDENTAL = frozenset(
    "npx bunx npm pnpm yarn uv uvx poetry pipenv bundle exec run python python3 m bin vendor "
    "q quiet s silent v".split()
)
_SEPARATORS = {"&&", "||", "|", ";", "\n", "(", ")"}
_READERS = set(
    "cat bat head tail less more nl grep egrep rg ag ack sed awk find fd ls tree wc diff jq yq "
    "echo printf cut sort uniq stat file pwd which true for done fi exit export sleep mkdir".split()
)
_GIT_READERS = set("diff show log grep blame status ls-files cat-file branch reflog".split())
_IN_PLACE = {"sed": r"-[a-zA-Z]*i|--in-place", "perl": r"-[a-z0]*i", "yq": r"-i|--inplace"}
_FILE_MOVERS = {"mv", "cp", "rm", "tee", "chmod", "patch", "sd", "ln"}


@dataclass(frozen=True)
class Call:
    """One program with its arguments. For git, `words` lacks the options before the subcommand."""

    words: tuple[str, ...]
    folder: str  # where it runs
    piped: bool  # it reads the output of the call before
    redirects: tuple[str, ...]

    @cached_property
    def program(self) -> str:
        return posixpath.basename(self.words[0])

    @cached_property
    def git(self) -> str:
        """The subcommand, if the program is git."""
        return self.words[1] if self.program == "git" and len(self.words) > 1 else ""

    @property
    def operands(self) -> list[str]:
        return [word for word in self.words[2 if self.git else 1 :] if not word.startswith("-")]

    @property
    def only_reads(self) -> bool:
        return (self.program in _READERS or self.git in _GIT_READERS) and not self.written

    @cached_property
    def written(self) -> list[str]:
        """The files that it plainly changes. An in-place edit of unnamed files gives the folder."""
        names = list(self.redirects)
        flag = _IN_PLACE.get(self.program)
        files = [word for word in self.operands if _FILE_NAME.fullmatch(word)]
        if flag and any(re.match(flag, word) for word in self.words[1:]):
            names += [file for file in files if not re.match("s/.*/.*/", file)] or ["."]
        elif self.program in _FILE_MOVERS or self.git in ("mv", "rm", "apply"):
            names += ["."] if self.program == "patch" or self.git == "apply" else files
            names = names[-1:] if self.program == "cp" else names
        return [self.resolve(name) for name in names]

    def arguments_of(self, program: str) -> tuple[str, ...]:
        """What follows `program`, also behind a launcher such as `uv run`."""
        names = [posixpath.basename(word) for word in self.words[:4]]
        launched = program in names and not self.only_reads and not self.git
        return self.words[names.index(program) + 1 :] if launched else ()

    def resolve(self, name: str) -> str:
        return _resolve(self.folder, name)


def parse(command: str, folder: str) -> list[Call]:
    """The calls of `command` in order, following `cd` from `folder`."""
    if "<<" in command:
        command = _HEREDOC.sub(r"\3", command)
    calls: list[Call] = []
    outer: list[str] = []
    words: list[str] = []
    piped = False
    for token in (*_TOKEN.findall(command.replace("\\\n", " ")), ";"):
        if token not in _SEPARATORS:
            words.append(token)
            continue
        if call := _call(words, folder, piped):
            if call.program in ("cd", "pushd"):
                folder = call.resolve((call.operands or ["~"])[0])
            else:
                calls.append(call)
        if token == "(":
            outer.append(folder)
        elif token == ")" and outer:
            folder = outer.pop()
        words, piped = [], token == "|"
    return calls


def pieces(command: str) -> frozenset[str]:
    """The words that tell one command from another, however it is launched."""
    return frozenset(_PIECE.findall(command.lower())) - _INCIDENTAL


def scripted_writes(command: str, folder: str) -> list[str]:
    """The file that an inline Python, Node or Ruby script rewrites."""
    if not _SCRIPTED_WRITE.search(command):
        return []
    return [_resolve(folder, name) for name in _QUOTED_FILE.findall(command)[:1]]


def _call(tokens: list[str], folder: str, piped: bool) -> Call | None:
    words: list[str] = []
    redirects = []
    remaining = iter(tokens)
    for token in remaining:
        if token[-1] == ">":
            redirects.append(_unquoted(next(remaining, "/dev/null")))
        elif token[1:3] != ">&" and (words or not _PREAMBLE.fullmatch(token)):
            words.append(_unquoted(token))
    while len(words) > 2 and words[0] == "git" and words[1].startswith("-"):
        if words[1] == "-C":
            folder = _resolve(folder, words[2])
        del words[1 : 3 if words[1] in ("-C", "-c") else 2]
    return Call(tuple(words), folder, piped, tuple(redirects)) if words else None


def _unquoted(token: str) -> str:
    if "'" not in token and '"' not in token and "\\" not in token:
        return token
    return _QUOTING.sub(lambda m: m[1] or _ESCAPE.sub(r"\1", m[2] or "") or m[3] or "", token)


def _resolve(folder: str, name: str) -> str:
    if name.startswith(("$(git rev-parse", "$PWD", "$CLAUDE_PROJECT_DIR")):
        return folder
    if name.startswith(("~", "$HOME")):
        return posixpath.normpath(posixpath.expanduser(name.replace("$HOME", "~", 1)))
    if name.startswith("$"):
        return "/" + name  # unknown, so in no repository
    return posixpath.normpath(posixpath.join(folder, name))
