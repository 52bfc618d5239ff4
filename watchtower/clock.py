"""Time as it is stored: UTC, in text that sorts chronologically."""

from datetime import UTC, date, datetime


def timestamp(epoch: float | None = None) -> str:
    """`2026-06-11T09:30:00Z`, of now by default. Its first ten characters are the date."""
    moment = datetime.now(UTC) if epoch is None else datetime.fromtimestamp(epoch, UTC)
    return moment.strftime("%Y-%m-%dT%H:%M:%SZ")


def today() -> str:
    return timestamp()[:10]


def days_between(earlier: str, later: str) -> float:
    """Infinite if either is no date, since another program may have written anything."""
    try:
        return (date.fromisoformat(later) - date.fromisoformat(earlier)).days
    except ValueError:
        return float("inf")
