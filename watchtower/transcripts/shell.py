"""What a shell command does, as far as its text tells. Nothing here runs it.

`shlex` knows neither here-documents nor where one command ends, and is too slow for every step.
"""

import posixpath
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

_HEREDOC = re.compile(r"<<-?\s*\\?(['\"]?)(\w+)\1([^\n]*)\n(.*?)(?:^\s*\2$|\Z)", re.S | re.M)
_HEREDOC_MARK = re.compile(r"<<(\d+)")  # stands in for the text while the command is split
_TOKEN = re.compile(
    r"&&|\|\|?|[;\n()]|\d?>&\d|[\d&]?>>?"
    r"""|(?:[^\s;&|()>'"\\]+|\\.|'[^']*'|"(?:[^"\\]++|\\.)*+")++""",
    re.DOTALL,
)
_QUOTING = re.compile(r"""'([^']*)'|"((?:[^"\\]|\\.)*)"|\\(.)""", re.DOTALL)
_ESCAPE = re.compile(r'\\(["\\$`])')
_PREAMBLE = re.compile(r"\w+=.*|sudo|env|time(?:out)?|\d+\w?|exec|do|then|else|if|xargs|[{!]|-.*")
_FILE_NAME = re.compile(r"[\w@~./*+\[\]-]*(?:\w\.[A-Za-z]\w*|/[\w.*-]*|file)|\.\w[\w.]*")

_GENERATOR = re.compile(
    r"\b(?:re)?gen(?:erate)?\b|codegen|makem(?:igrations|essages)|--(?:fix|write|merge)\b"
    r"|(?<!-)\b(?:fmt|format|fix|tidy|extract|build_runner)\b| -w\b"
)
_MANAGER = re.compile(
    r"(?<!test:)\b(?:update|upgrade|lock|add|remove|sync|dump|[gs]et|require|uninstall|dedupe)\b"
    r"|\b(?:bump|pin|rename|replace|encrypt|mogrify|dos2unix)\b|\S@\d"
)
_PIECE = re.compile(r"[a-z0-9]+")


def _names(names: str) -> frozenset[str]:
    return frozenset(names.split())


_LAUNCHERS = _names("npx bunx npm pnpm yarn uv uvx poetry pipenv bundle exec run python python3")
_INCIDENTAL = _LAUNCHERS | _names("m bin vendor q quiet s silent v")
_SEPARATORS = {"&&", "||", "|", ";", "\n", "(", ")"}
_VIEWERS = _names("cat bat head tail less more nl grep egrep rg ag ack sed awk find diff jq yq")
_GIT_VIEWERS = _names("diff show log grep blame cat-file stash notes")
_INERT = _names("echo printf ls tree fd wc cut sort stat pwd which true for done fi export sleep")
_IN_PLACE = {
    "sed": r"-[a-zA-Z]*i|--in-place",
    "perl": r"-[a-z0]*i",
    "yq": r"-i|--inplace",
    "awk": r"inplace$",
    "plutil": r"-(?:insert|replace|remove)",
    "PlistBuddy": r"(?:Add|Set|Delete) ",
    "xmlstarlet": r"-L|--inplace",
    "crudini": r"--(?:set|del)",
    "dasel": r"put$",
}
_ONLY_LOOKS = _names("--check -check --diff -diff --dry-run --verify-no-changes --lint")
_FILE_TOOLS = _names("mv cp rm tee sponge chmod patch sd ln mkdir")


@dataclass
class Call:
    """One program with its arguments. For git, `words` lacks the options before the subcommand."""

    program: str
    git: str  # the subcommand, if the program is git
    words: list[str]
    folder: str  # where it runs
    piped: bool  # it reads the output of the call before
    written: list[str]  # the files that it plainly changes; the folder, if they are not named
    here_document: str = ""

    @property
    def operands(self) -> list[str]:
        return [word for word in self.words[2 if self.git else 1 :] if not word.startswith("-")]

    @property
    def files(self) -> list[str]:
        return [word for word in self.operands if len(word) < 300 and _FILE_NAME.fullmatch(word)]

    @property
    def views_files(self) -> bool:
        return (self.program in _VIEWERS or self.git in _GIT_VIEWERS) and not self.written

    @property
    def is_inert(self) -> bool:
        return self.program in _INERT

    @cached_property
    def is_run(self) -> bool:
        """It runs something, rather than view or move files or keep history."""
        name = self.program
        plumbing = name in _VIEWERS or name in _FILE_TOOLS or name in ("git", "watchtower")
        return not (self.piped or plumbing or self.is_inert or self._edits_in_place)

    @property
    def _edits_in_place(self) -> bool:
        return bool(self.written) and self.program in _IN_PLACE

    @cached_property
    def generates(self) -> bool:
        """It is a generator or a fixer, whose purpose is to rewrite files."""
        return _ONLY_LOOKS.isdisjoint(self.words) and bool(
            _GENERATOR.search(" ".join(self.words[:8]))
        )

    @cached_property
    def manages_packages(self) -> bool:
        """It may rewrite a manifest or a lock file, or only set up this machine."""
        return bool(_MANAGER.search(" ".join(self.words[:8])))

    def arguments_of(self, program: str) -> list[str]:
        """What follows `program`, also behind a launcher such as `uv run`."""
        names = [word.rpartition("/")[2] for word in self.words[:4]]
        if program not in names or not (self.program == program or self.is_run):
            return []
        return self.words[names.index(program) + 1 :]

    def resolve(self, name: str) -> str:
        return _resolve(self.folder, name)


@lru_cache(maxsize=64)  # an agent runs the same few commands over and over
def parse(command: str, folder: str) -> Sequence[Call]:
    """The calls of `command` in order, following `cd` from `folder`."""
    documents: list[str] = []

    def set_aside(heredoc: re.Match[str]) -> str:
        documents.append(heredoc[4])
        return f" <<{len(documents)} {heredoc[3]}"

    if "<<" in command:
        command = _HEREDOC.sub(set_aside, command)
    calls: list[Call] = []
    outer: list[str] = []
    words: list[str] = []
    piped, previous = False, folder
    for token in (*_TOKEN.findall(command.replace("\\\n", " ")), ";"):
        if token not in _SEPARATORS:
            words.append(token)
            continue
        if call := _call(words, folder, piped, documents):
            if call.program == "popd" or call.words[:2] == ["cd", "-"]:
                folder, previous = previous, folder
            elif call.program in ("cd", "pushd"):
                folder, previous = call.resolve((call.operands or ["~"])[0]), folder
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


def _call(tokens: list[str], folder: str, piped: bool, documents: list[str]) -> Call | None:
    words: list[str] = []
    redirects = []
    remaining = iter(tokens)
    document = ""
    for token in remaining:
        if documents and (mark := _HEREDOC_MARK.search(token)):
            document += "".join(documents[int(mark[1][:9]) - 1 :][:1])
        elif token[-1] == ">":
            redirects.append(_unquoted(next(remaining, "/dev/null")))
        elif token[1:3] != ">&" and (words or not _PREAMBLE.fullmatch(token)):
            words.append(_unquoted(token))
    while len(words) > 2 and words[0] == "git" and words[1].startswith("-"):
        if words[1] == "-C":
            folder = _resolve(folder, words[2])
        del words[1 : 3 if words[1] in ("-C", "-c") else 2]
    if not words:
        return None
    program = words[0].rpartition("/")[2]
    git = words[1] if program == "git" and len(words) > 1 else ""
    call = Call(program, git, words, folder, piped, [], document)
    names = [name for name in (*redirects, *_changed_in_place(call)) if name != "/dev/null"]
    call.written = [call.resolve(name) for name in names]
    return call


def _changed_in_place(call: Call) -> list[str]:
    flag = _IN_PLACE.get(call.program)
    edits = flag and any(re.match(flag, word) for word in call.words[1:])
    if not (edits or call.program in _FILE_TOOLS or call.git in ("mv", "rm", "apply")):
        return []
    if call.program == "patch" or call.git == "apply":
        return ["."]
    files = call.files
    if edits:
        return [file for file in files if not re.match("s/.*/.*/", file)] or ["."]
    return {"cp": call.operands[-1:], "ln": call.operands[-1:], "mkdir": []}.get(
        call.program, files
    )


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
