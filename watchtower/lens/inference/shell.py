"""Moved to `watchtower.transcripts.shell`."""

from watchtower.transcripts.shell import Call, parse

__all__ = ["Call", "parse"]
