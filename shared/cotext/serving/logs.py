"""JSON logs on standard error. They never hold users' text."""

import logging
import sys
import traceback
from pathlib import Path

import structlog

log = structlog.get_logger()


def configure_logs(service: str, level: str) -> None:
    structlog.configure(
        processors=[
            structlog.processors.add_log_level,
            structlog.processors.TimeStamper(fmt="iso"),
            lambda _logger, _method, event: {"service": service, **event},
            structlog.processors.JSONRenderer(),
        ],
        wrapper_class=structlog.make_filtering_bound_logger(logging.getLevelNamesMapping()[level.upper()]),
        logger_factory=structlog.WriteLoggerFactory(sys.stderr),
    )


def log_fault(error: BaseException, request_id: str) -> None:
    """Log where an exception came from. Its message stays out, since it may quote the request."""
    frames = traceback.extract_tb(error.__traceback__)
    stack = [f"{'/'.join(Path(frame.filename).parts[-2:])}:{frame.lineno} {frame.name}" for frame in frames]
    log.error("fault", request_id=request_id, kind=type(error).__name__, frames=stack)
