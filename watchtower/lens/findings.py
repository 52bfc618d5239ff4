"""What the lens concludes about one session."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Shown:
    """The first time that a session was shown a dimension of this repository's checklist."""

    dimension: str
    checks: tuple[str, ...]  # quoted, as they were shown
    step_id: str
    at: float
    loaded: bool = False  # a rule file that the agent had as instructions, not as a checklist


@dataclass(frozen=True)
class Link:
    """One link in a chain of evidence."""

    role: str  # shown, followed, exposed, fixed or declared
    step_id: str
    at: float
    text: str  # a short excerpt with secrets masked


@dataclass(frozen=True)
class Finding:
    dimension: str
    check: str  # quoted, as it was shown
    note: str
    step_id: str  # the step that exposed the problem; the catch's id comes from it
    at: float
    certain: bool  # a doubtful finding goes to `pending`
    evidence: tuple[Link, ...]
    declared: bool = False  # the agent named this check itself
    episode: str = ""  # if doubtful: the short, masked retelling that a judge may be sent


@dataclass
class Reading:
    shown: list[Shown] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)  # at most one for each check
    raised: list[Finding] = field(default_factory=list)  # reported, and left for a person
    raised_then_fixed: list[Finding] = field(default_factory=list)  # so they are catches now
