"""Catches as a person reads them."""

from watchtower.cli.terminal import console, table
from watchtower.store.catches import PENDING, RAISED, RECORDED, REJECTED, Catch
from watchtower.text import one_line

SHORT_ID = 8
SETTLING_HINT = "\n`watchtower catches show ID` explains one; `confirm` or `reject` settles it."


def print_catches(heading: str, catches: list[Catch]) -> None:
    if not catches:
        return
    out = console()
    out.print(f"\n{heading}", style="bold")
    for catch in sorted(catches, key=lambda catch: catch.date):
        facts = (catch.id[:SHORT_ID], catch.date, catch.dimension, f"({_source(catch)})")
        lines = ["  ".join(map(one_line, facts)), one_line(catch.check), _note(catch)]
        out.print("\n    ".join(filter(None, lines)), soft_wrap=True)


def print_chain(catch: Catch) -> None:
    facts = table("", "")
    facts.show_header = False
    for name, value in (
        ("Raised" if catch.kind == RAISED else "Catch", catch.id),
        ("State", _standing(catch)),
        ("Dimension", catch.dimension),
        ("Check", catch.check),
        ("Note", _note(catch)),
        ("Date", catch.date),
        ("Source", _source(catch)),
        ("Sessions", ", ".join(catch.sessions)),
    ):
        if value:
            facts.add_row(name, one_line(value))
    console().print(facts)
    if catch.evidence:
        chain = table("Step", "When (UTC)", "Evidence")
        chain.columns[0].no_wrap = chain.columns[1].no_wrap = True
        for link in catch.evidence:
            when = link["at"].replace("T", " ").removesuffix("Z")
            chain.add_row(link["role"], when, one_line(link["text"]))
        print()
        console().print(chain)


def _note(catch: Catch) -> str:
    return "(note and evidence forgotten)" if catch.forgotten else one_line(catch.note)


def _source(catch: Catch) -> str:
    source = "adopted from another program" if catch.foreign else catch.source
    kind = "raised, " if catch.kind == RAISED and catch.state != RECORDED else ""
    return kind + source + (", a teammate's" if catch.teammate else "")


def _standing(catch: Catch) -> str:
    if catch.state == RECORDED:
        return "recorded, on a person's word" if catch.decided and not catch.foreign else "recorded"
    if catch.state == PENDING:
        awaited = "no fix has been seen" if catch.source == "declared" else "the lens is unsure"
        return f"pending, as {awaited}; `watchtower catches confirm` or `reject` settles it"
    if catch.state == REJECTED:
        return "rejected by a person"
    return "withdrawn; `watchtower catches confirm` would count it"
