"""What a tool's output says about its run. A pipe often hides the exit status."""

import re

_FAILURE = re.compile(
    "|".join(
        (
            r"\b(?:FAIL(?:ED|URES?)?|ERROR|FATAL|MISMATCH|Traceback|panicked)\b(?![=:] *0)",
            r"(?<=[a-z])(?:Error:|Exception(?::|$))",
            r"(?<![\w.=])[1-9]\d* (?:fail|error|problem|violation|warning|offense|issue|vulnerab)",
            r"(?<![\w.=])[1-9]\d* (?:missing|broken|conflict|mismatch|leak|Fehler|erreur)",
            r"\b(?:CVE|GHSA|RUSTSEC)-\w|(?<![Nn]o )\bvulnerable\b|[Ww]ould reformat|DATA RACE",
            r"\b(?:[Ee]rror|[Ww]arning|WARNING|panic)(?:\[\w+\]| \w+\d)?:(?! no tests)",
            r"(?:[Ff]ail(?:ed|ures)|[Ee]rrors)[:=] *[1-9]",
            r"[✗✘✖❌]|^not ok",
        )
    ),
    re.MULTILINE,
)
_SUCCESS = re.compile(
    r"\b(?:ok|pass(?:ed|ing|es)?|succe(?:ss|eded)\w*|clean|no (?:issues|problems|errors|changes))\b"
    r"|\b0 (?:fail|error|problem|offense|warning|issue)|(?:failures|errors|failed): +0|[✓✔✅]"
)
_MACHINE = re.compile(
    r"no space left|connection refused|econnrefused|eaddrinuse|already (?:in use|allocated)"
    r"|command not found|could not (?:resolve|connect)|cannot connect|is not installed"
    r"|(?:token|credentials?|session|certificate) (?:has |is )?expired|too many open files|enospc"
)
_TIMINGS = re.compile(
    r"\d[\d.:]* ?(?:[mµn]?s|sec\w*|m|min)\b|\d+m[\d.]+s|(?:in|[Tt]ime:?) +[\d.:]+"
)
_COMMIT_LINE = re.compile(r"^\[[^\]\n]* ([0-9a-f]{7})[0-9a-f]*\] (.*)", re.MULTILINE)
_EXIT_LINE = re.compile(r"\AExit code \d+\n")


def reports_failure(output: str) -> bool:
    return bool(_FAILURE.search(output))


def reports_success(output: str) -> bool:
    return not output.strip() or bool(_SUCCESS.search(output.lower()))


def blames_the_machine(output: str) -> bool:
    return bool(_MACHINE.search(output.lower()))


def differ(output: str, other: str) -> bool:
    return _TIMINGS.sub("", output) != _TIMINGS.sub("", other)


def end_alike(output: str, other: str) -> bool:
    last, other_last = (text.rstrip().rpartition("\n")[2] for text in (output, other))
    return bool(last) and not differ(last, other_last)


def commit_made(output: str) -> tuple[str, str] | None:
    """The short name and the subject that `git commit` printed."""
    line = _COMMIT_LINE.search(output)
    return (line[1], line[2]) if line else None


def from_trouble(output: str) -> str:
    """`output` from the line where it first reports trouble."""
    output = _EXIT_LINE.sub("", output)
    trouble = _FAILURE.search(output)
    return output[output.rfind("\n", 0, trouble.start()) + 1 :] if trouble else output
