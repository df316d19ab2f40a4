"""Logs go to standard error or a file: readable on a terminal, and JSON lines otherwise."""

import logging
import sys
from logging.handlers import RotatingFileHandler
from pathlib import Path

import structlog

FILE_BYTES = 5 << 20


def configure_logs(file: Path | None) -> None:
    shared: list[structlog.typing.Processor] = [
        structlog.processors.add_log_level,
        structlog.processors.TimeStamper(fmt="iso"),
        # A traceback as plain text: a rich one would show local variables, the token among them.
        structlog.processors.format_exc_info,
    ]
    render: structlog.typing.Processor = (
        structlog.dev.ConsoleRenderer(
            colors=sys.platform != "win32",
            repr_native_str=True,
            exception_formatter=structlog.dev.plain_traceback,
        )
        if file is None and sys.stderr.isatty()
        else structlog.processors.JSONRenderer()
    )
    handler = (
        RotatingFileHandler(file, maxBytes=FILE_BYTES, backupCount=1, encoding="utf-8")
        if file
        else logging.StreamHandler()
    )
    handler.setFormatter(
        structlog.stdlib.ProcessorFormatter(processor=render, foreign_pre_chain=shared)
    )
    logging.basicConfig(handlers=[handler], level=logging.INFO, force=True)
    # It would log a traceback for each stray request, and each browser that goes to sleep.
    logging.getLogger("websockets").setLevel(logging.CRITICAL)
    structlog.configure(
        processors=[*shared, structlog.stdlib.ProcessorFormatter.wrap_for_formatter],
        logger_factory=structlog.stdlib.LoggerFactory(),
    )
