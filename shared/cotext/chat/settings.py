import httpx
from pydantic import NonNegativeInt, PositiveFloat, PositiveInt, SecretStr

from cotext.api.errors import SetupError
from cotext.settings import Settings

EXAMPLE_URL = "http://127.0.0.1:8000/v1"
_PATH = "/chat/completions"


class ChatSettings(Settings):
    chat_url: str | None = None
    chat_model: str | None = None
    chat_key: SecretStr | None = None
    chat_concurrency: PositiveInt = 4
    chat_timeout_seconds: PositiveFloat = 120
    chat_retries: NonNegativeInt = 3

    # These two are no validators, because a validator's error quotes the value.

    def completions_url(self) -> httpx.URL | None:
        """Take a host alone, a base URL, or the whole path."""
        if not self.chat_url:
            return None
        try:
            url = httpx.URL(self.chat_url.strip())
        except httpx.InvalidURL:
            url = httpx.URL()
        if url.scheme not in ("http", "https") or not url.host or (url.port or 0) >= 2**16:
            raise SetupError(f"COTEXT_CHAT_URL must be a URL like {EXAMPLE_URL}.")
        if url.userinfo:
            raise SetupError("COTEXT_CHAT_URL holds a user name or password. Put the key in COTEXT_CHAT_KEY.")
        return url.copy_with(path=(url.path.rstrip("/") or "/v1").removesuffix(_PATH) + _PATH)

    def chat_headers(self) -> dict[str, str]:
        key = self.chat_key.get_secret_value().strip() if self.chat_key else ""
        if not (key.isascii() and key.isprintable()):
            raise SetupError("COTEXT_CHAT_KEY may hold only printable ASCII characters, on one line.")
        return {"content-type": "application/json"} | ({"authorization": f"Bearer {key}"} if key else {})
