"""JSON logs on standard error. They never hold users' text."""

import logging
import sys
import traceback
import warnings
from pathlib import Path

import structlog

log = structlog.get_logger()


def configure_logs(service: str, level: str) -> None:
    logging.basicConfig(handlers=[_LibraryLogs()], level=logging.WARNING, force=True)
    warnings.showwarning = _log_warning
    structlog.configure(
        processors=[
            structlog.processors.add_log_level,
            structlog.processors.TimeStamper(fmt="iso"),
            lambda _logger, _method, event: {"service": service, **event},
            structlog.processors.JSONRenderer(),
        ],
        wrapper_class=structlog.make_filtering_bound_logger(logging.getLevelNamesMapping()[level.upper()]),
        logger_factory=structlog.WriteLoggerFactory(sys.stderr),
        cache_logger_on_first_use=True,
    )


def keep_logs_off_standard_output() -> None:
    """That is structlog's default, and where a command writes its results."""
    if not structlog.is_configured():
        structlog.configure(logger_factory=lambda *_: structlog.WriteLogger(sys.stderr))


def log_fault(error: BaseException, request_id: str) -> None:
    """Log where an exception came from. Its message stays out, since it may quote the request."""
    log.error("fault", request_id=request_id, **_origin(error))


class _LibraryLogs(logging.Handler):
    """Keeps a library's message template and drops its values. A message with no template may be all values."""

    def emit(self, record: logging.LogRecord) -> None:
        entry: dict[str, object] = {"logger": record.name, "at": _place(record.pathname, record.lineno)}
        if record.args:
            entry["template"] = str(record.msg)
        if record.exc_info and record.exc_info[1]:
            entry |= _origin(record.exc_info[1])
        (log.error if record.levelno >= logging.ERROR else log.warning)("library", **entry)


def _log_warning(
    message: Warning | str,
    category: type[Warning],
    filename: str,
    lineno: int,
    file: object = None,
    line: object = None,
) -> None:
    log.warning("library", kind=category.__name__, at=_place(filename, lineno))


def _origin(error: BaseException) -> dict[str, object]:
    frames = traceback.extract_tb(error.__traceback__)
    return {"kind": type(error).__name__, "frames": [f"{_place(f.filename, f.lineno)} {f.name}" for f in frames]}


def _place(filename: str, line: int | None) -> str:
    return f"{'/'.join(Path(filename).parts[-2:])}:{line}"
