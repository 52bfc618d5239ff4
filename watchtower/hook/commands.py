"""Whether a shell command is worth a look at the working tree afterwards.

In doubt it is. Part of the lean path: see `lean`. That rules out `shlex` and `transcripts.shell`.
"""

_READERS = """
[ ag awk basename bat cat cd cmp column comm cut date df diff dirname du echo egrep false fd fgrep
file find grep head hexdump id jq less ls md5sum nl od popd printenv printf ps pushd pwd readlink
realpath rg sed sha256sum sleep sort stat strings tail test tr tree true type uname uniq wc which
whoami for do done if then else fi while
"""
# They run for long while a person edits on, and change no source.
_CHECKERS = "pytest unittest jest vitest mocha rspec phpunit mypy pyright test tests lint vet"
_LAUNCHERS = "python python3 uv poetry run -m npx npm pnpm yarn bun make go cargo timeout time"
_WRITING_GIT = "mv rm apply checkout restore reset revert clean"
_WRITING_FLAGS = ("--fix", "--write", "--update", "--in-place", "--output", "-delete", "-exec")
_WRITING_SHORT_FLAGS = {"sed": "i", "awk": "i", "sort": "o", "tree": "o", "fd": "xX"}
_PREFIXES = ("do", "if", "then", "else", "while", "!")
_REDIRECTION = "\0"  # starts a word that is an output's target


def simple_commands(script: str) -> list[list[str]]:
    """The words of each command, without quotes. A substitution is a command of its own."""
    commands: list[list[str]] = [[]]
    word, quote, escaped = "", "", False
    for letter in script + "\n":
        if escaped:
            word, escaped = word + letter.strip("\n"), False
        elif letter == "\\" and quote != "'":
            escaped = True
        elif letter == quote or (not quote and letter in "'\""):
            quote = "" if quote else letter
        elif quote or letter not in " \t\n;|&()`>":
            word += letter
        elif word != _REDIRECTION:
            if word and not (letter == ">" and word.isdigit()):
                commands[-1].append(word)
            word = _REDIRECTION if letter == ">" else ""
            if letter not in " \t>":
                commands.append([])
    return [words for words in [*commands, [word] if word else []] if words]


def may_change_files(script: str) -> bool:
    return any(map(_may_change_files, simple_commands(script)))


def git_verbs(script: str) -> list[str]:
    """Such as `commit`, for each git command in `script`."""
    programs = map(_without_prefixes, simple_commands(script))
    return [_git_verb(words) for words in programs if words and _name(words[0]) == "git"]


def _may_change_files(words: list[str]) -> bool:
    targets = [word[1:] for word in words if word.startswith(_REDIRECTION)]
    if any(not target.isdigit() and target != "/dev/null" for target in targets):
        return True
    words = _without_prefixes(words)
    if not words:
        return False
    program = _name(words[0])
    if program == "git":  # a merge or a stash rewrites files without making them the agent's
        return _git_verb(words) in _WRITING_GIT.split()
    if any(word.startswith(_WRITING_FLAGS) or "$(" in word for word in words):
        return True
    short_flags = "".join(word for word in words if word[0] == "-" and word[:2] != "--")
    if program in _READERS.split():
        writes_by_script = program == "awk" and any(">" in word for word in words)
        return writes_by_script or any(
            f in short_flags for f in _WRITING_SHORT_FLAGS.get(program, "")
        )
    launched = (name for name in map(_name, words) if name not in _LAUNCHERS.split())
    return next(launched, "") not in _CHECKERS.split() or "-u" in words


def _without_prefixes(words: list[str]) -> list[str]:
    """From the program on, past keywords and variable assignments."""
    words = [word for word in words if not word.startswith(_REDIRECTION)]
    start = next(
        (i for i, w in enumerate(words) if w not in _PREFIXES and "=" not in w), len(words)
    )
    return words[start:]


def _name(word: str) -> str:
    return word.rpartition("/")[2]


def _git_verb(words: list[str]) -> str:
    pairs = zip(words, words[1:], strict=False)  # noqa: RUF007 (itertools is another import)
    return next((w for before, w in pairs if w[0] != "-" and before not in ("-C", "-c")), "")
