"""The log of the daemon and of sessions closed in the background, where nobody reads stderr."""

import logging
import sys
from contextlib import suppress
from functools import cache
from logging.handlers import RotatingFileHandler

from watchtower import clock
from watchtower.daemon.control import log_path
from watchtower.text import one_line

MOST_BYTES = 512 * 1024


@cache
def _handlers() -> list[logging.Handler]:
    logging.raiseExceptions = False  # a full disk is no reason to stop
    log_path().parent.mkdir(parents=True, exist_ok=True)
    file = RotatingFileHandler(log_path(), "a", MOST_BYTES, 1, "utf-8", delay=True)
    return [file, logging.StreamHandler(sys.stderr)] if sys.stderr.isatty() else [file]


def log(message: str) -> None:
    record = logging.makeLogRecord({"msg": f"{clock.timestamp()} {one_line(message, 1000)}"})
    with suppress(OSError):
        for handler in _handlers():
            handler.handle(record)
