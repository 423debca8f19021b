"""Every exception becomes a problem response here, and nowhere else."""

from typing import Any

import msgspec
from litestar.exceptions import HTTPException

from cotext.api.errors import (
    PROBLEM_JSON,
    CotextError,
    InvalidInputError,
    MethodNotAllowedError,
    NotFoundError,
    TooLargeError,
)
from cotext.runtime.context import this_request
from cotext.runtime.logs import log_fault


def encoded_problem(exception: Exception) -> tuple[int, dict[str, str], bytes]:
    """Give the status, the headers and the body."""
    error = _for_the_user(exception)
    headers = dict(exception.headers or {}) if isinstance(exception, HTTPException) else {}
    if error.retry_after:
        headers["retry-after"] = str(error.retry_after)
    if error.status == 401:
        headers["www-authenticate"] = "Bearer"
    # A message may quote a lone surrogate, which UTF-8 cannot hold.
    error.detail = error.detail.encode(errors="backslashreplace").decode()
    body = msgspec.json.encode(error.problem())
    return error.status, headers | {"content-type": PROBLEM_JSON, "content-length": str(len(body))}, body


def body_too_large(limit: int, setting: str) -> TooLargeError:
    return TooLargeError(
        f"A body may have {limit:,} bytes, and this one has more. "
        f"Send less at a time, or raise COTEXT_{setting.upper()}.",
        code="body_too_large",
    )


def _for_the_user(exception: Exception) -> CotextError:
    match exception:
        case CotextError():
            return exception
        case ExceptionGroup():
            return _for_the_user(exception.exceptions[0])
        case HTTPException(status_code=404):
            return NotFoundError("There is no such path. /docs lists the endpoints.")
        case HTTPException(status_code=405):
            return MethodNotAllowedError("This path takes another method. /docs lists the endpoints.")
        case HTTPException(extra=[{"key": "data"}]):
            return InvalidInputError("The body is empty. /docs shows what to send.", code="invalid_json")
        case HTTPException(status_code=status) if status < 500:
            return InvalidInputError(_parameter_faults(exception.extra) or exception.detail)
    request_id = this_request().request_id
    log_fault(exception, request_id)
    return CotextError(f"The server failed. Its log has the cause under the request id {request_id}.")


def _parameter_faults(faults: Any) -> str:
    return " ".join(f"{fault.get('key')}: {fault['message']}." for fault in faults) if isinstance(faults, list) else ""
