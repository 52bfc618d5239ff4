"""Time as it is stored: UTC, in text that sorts chronologically."""

from datetime import UTC, datetime


def timestamp(epoch: float | None = None) -> str:
    """`2026-06-11T09:30:00Z`, of now by default. Its first ten characters are the date."""
    moment = datetime.now(UTC) if epoch is None else datetime.fromtimestamp(epoch, UTC)
    return moment.strftime("%Y-%m-%dT%H:%M:%SZ")


def today() -> str:
    return timestamp()[:10]
