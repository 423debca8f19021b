from pydantic import HttpUrl, PositiveInt

from cotext.services import Service
from cotext.settings import MIB, Settings


class GatewaySettings(Settings):
    upstreams: dict[str, HttpUrl] = {}  # noqa: RUF012 (pydantic copies defaults)
    """Each service's URL: COTEXT_UPSTREAMS as a JSON object, or one variable each, as COTEXT_UPSTREAMS__BOUNDARY."""
    max_backlog_bytes: PositiveInt = 256 * MIB


SERVICE = Service("cotext_gateway.app:create_app", GatewaySettings)
