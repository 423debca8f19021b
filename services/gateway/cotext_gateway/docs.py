"""The /docs page. All that it loads comes from this process."""

from importlib.metadata import distribution
from pathlib import Path

from litestar import MediaType, Response, get
from litestar.static_files import create_static_files_router

_STATIC = Path(__file__).with_name("static")
_SWAGGER_UI = Path(str(distribution("swagger-ui-py").locate_file("swagger_ui/static")))
_PAGE = (_STATIC / "docs.html").read_text()
_POLICY = "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'"


@get("/docs", include_in_schema=False)
async def docs() -> Response[str]:
    return Response(_PAGE, media_type=MediaType.HTML, headers={"content-security-policy": _POLICY})


PAGES = (docs, create_static_files_router("/static", [_STATIC, _SWAGGER_UI], include_in_schema=False))
