"""The /docs page. All that it loads comes from this process."""

from importlib.metadata import distribution
from pathlib import Path
from typing import Any

from litestar import MediaType, Request, Response, get
from litestar.exceptions import NotFoundException
from litestar.static_files import create_static_files_router
from litestar.types import ExceptionHandlersMap

from cotext.serving.app import answer_with_problem

_STATIC = Path(__file__).with_name("static")
_SWAGGER_UI = Path(str(distribution("swagger-ui-py").locate_file("swagger_ui/static")))
_PAGE = (_STATIC / "docs.html").read_text()
_POLICY = "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'"


@get("/docs", include_in_schema=False)
async def docs() -> Response[str]:
    return Response(_PAGE, media_type=MediaType.HTML, headers={"content-security-policy": _POLICY})


def _no_such_file(request: Request[Any, Any, Any], _: Exception) -> Response[bytes]:
    """Litestar fails on a name that is too long or has a null byte."""
    return answer_with_problem(request, NotFoundException())


_HANDLERS: ExceptionHandlersMap = {500: _no_such_file, ValueError: _no_such_file}
PAGES = (docs, create_static_files_router("/static", [_STATIC, _SWAGGER_UI], exception_handlers=_HANDLERS))
