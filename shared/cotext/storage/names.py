"""The names under which users store things. They go into paths, file names and headers as they are."""

import re

from cotext.api.errors import InvalidInputError
from cotext.locale import tr

_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9._-]{0,63}")


def is_name(name: str) -> bool:
    """Ask before a look-up too: PostgreSQL fails on some characters, where it should find nothing."""
    return _NAME.fullmatch(name) is not None


def check_name(name: str) -> None:
    if not is_name(name):
        raise InvalidInputError(
            tr(
                "name: {name} cannot be a name. Use up to 64 of A-Z, a-z, 0-9, dot, hyphen and underscore, "
                "starting with a letter or a digit.",
                name=repr(name[:80]),
            ),
            code="invalid_name",
        )
