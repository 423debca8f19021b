"""The paths that editors make of the URL that a user gives them."""

import re

# Matched on the decoded path, in which a key may have slashes. One at its end is that of the user's URL.
_KEY_PREFIX = re.compile(r"/+key/(.{1,512}?)(?=//?(?:termbases/|v2/|check$|languages$))")
# Clients append /check, /v2/check or nothing, and users give any of them the URL that suits another.
_ANY_SPELLING = re.compile(r"(/termbases/[^/]+)?(?:/v2(?:/check)?){0,2}/(check|languages)")


def split_key(path: str) -> tuple[str, str]:
    """Give the key in `/key/KEY/v2/check`, which is for editors that have no field for one, and the rest."""
    match = _KEY_PREFIX.match(path)
    return (match[1], path[match.end() :]) if match else ("", path)


def with_one_v2(path: str) -> str:
    """Give `/v2/check` for `/check`, `/v2/v2/check` and the like. Any other path stays."""
    match = _ANY_SPELLING.fullmatch(path)
    return f"{match[1] or ''}/v2/{match[2]}" if match else path
