"""Every exception becomes an error response here, and nowhere else."""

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
from cotext.api.languagetool import is_languagetool
from cotext.locale import tr
from cotext.runtime.context import this_request
from cotext.runtime.logs import log_fault


def encoded_problem(exception: Exception, path: str) -> tuple[int, dict[str, str], bytes]:
    """Give the status, the headers and the body."""
    error = _for_the_user(exception)
    headers = dict(exception.headers or {}) if isinstance(exception, HTTPException) else {}
    if error.retry_after:
        headers["retry-after"] = str(error.retry_after)
    if error.status == 401:
        headers["www-authenticate"] = "Bearer"
    # A message may quote a lone surrogate, which UTF-8 cannot hold.
    error.detail = error.detail.encode(errors="backslashreplace").decode()
    if is_languagetool(path):
        # As LanguageTool's own. TeXstudio takes any other answer for a text without faults.
        media_type, body = "text/plain; charset=utf-8", f"Error: {error.detail}".encode()
    else:
        media_type, body = PROBLEM_JSON, msgspec.json.encode(error.problem())
    return error.status, headers | {"content-type": media_type, "content-length": str(len(body))}, body


def body_too_large(limit: int, setting: str) -> TooLargeError:
    return TooLargeError(
        tr(
            "A body may have {limit:,} bytes, and this one has more. Send less at a time, or raise {setting}.",
            limit=limit,
            setting=f"COTEXT_{setting.upper()}",
        ),
        code="body_too_large",
    )


def _for_the_user(exception: Exception) -> CotextError:
    match exception:
        case CotextError():
            return exception
        case ExceptionGroup():
            return _for_the_user(exception.exceptions[0])
        case HTTPException(status_code=404):
            return NotFoundError(tr("There is no such path. /docs lists the endpoints."))
        case HTTPException(status_code=405):
            return MethodNotAllowedError(tr("This path takes another method. /docs lists the endpoints."))
        case HTTPException(extra=[{"key": "data"}]):
            return InvalidInputError(tr("The body is empty. /docs shows what to send."), code="invalid_json")
        case HTTPException(status_code=status) if status < 500:
            return InvalidInputError(_parameter_faults(exception.extra) or exception.detail)
    request_id = this_request().request_id
    log_fault(exception, request_id)
    return CotextError(tr("The server failed. Its log has the cause under the request id {id}.", id=request_id))


def _parameter_faults(faults: Any) -> str:
    return " ".join(f"{fault.get('key')}: {fault['message']}." for fault in faults) if isinstance(faults, list) else ""
