"""The kinds of error. Each carries its HTTP status, and travels as an RFC 9457 problem."""

from collections.abc import Sequence
from http import HTTPStatus
from typing import Any, ClassVar

from msgspec import Struct

PROBLEM_JSON = "application/problem+json"


class Problem(Struct):
    """What went wrong. `code` is stable; `detail` names the field, the value, the limit and the remedy."""

    title: str
    status: int
    code: str
    detail: str


class CotextError(Exception):
    """An error whose message is meant for the user. `code` may be narrowed to name a cause that programs act on."""

    status: ClassVar[int] = 500
    retry_after: int | None = None
    code = "internal_error"
    results: Sequence[Any] = ()
    """From a client that sent a list in parts: the results of the parts that were answered before this error."""

    def __init__(self, detail: str, *, code: str | None = None) -> None:
        super().__init__(detail)
        self.detail = detail
        self.code = code or self.code

    def problem(self) -> Problem:
        return Problem(HTTPStatus(self.status).phrase, self.status, self.code, self.detail)

    @staticmethod
    def from_problem(problem: Problem) -> "CotextError":
        kinds = {kind.status: kind for kind in CotextError.__subclasses__() if kind.status != CotextError.status}
        return kinds.get(problem.status, CotextError)(problem.detail, code=problem.code)


class InvalidInputError(CotextError):
    status = 400
    code = "invalid_input"


class UnauthorizedError(CotextError):
    status = 401
    code = "unauthorized"


class ForbiddenError(CotextError):
    status = 403
    code = "forbidden"


class NotFoundError(CotextError):
    status = 404
    code = "not_found"


class MethodNotAllowedError(CotextError):
    status = 405
    code = "method_not_allowed"


class TooSlowError(CotextError):
    status = 408
    code = "request_too_slow"


class ConflictError(CotextError):
    status = 409
    code = "conflict"


class PreconditionFailedError(CotextError):
    status = 412
    code = "precondition_failed"


class TooLargeError(CotextError):
    status = 413
    code = "too_large"


class QueueFullError(CotextError):
    status = 429
    retry_after = 1
    code = "queue_full"


class UnavailableError(CotextError):
    status = 503
    retry_after = 2
    code = "unavailable"


class DeadlineError(CotextError):
    status = 504
    code = "deadline_exceeded"


class SetupError(CotextError):
    """A setting, a package or a model keeps a process from doing its job. The message names the remedy."""

    code = "setup_error"
