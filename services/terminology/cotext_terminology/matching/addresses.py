"""Web and e-mail addresses, whose words are no terms and cannot be changed."""

import re

_SIGNS = ("://", "www.", "@")
_ADDRESS = re.compile(r"""(?:://|\bwww\.)[^\s<>"]+|(?<![\w.+-])[\w.+-]++@[\w-]++\.[\w.-]+""")


def without_addresses(text: str) -> str:
    """A text of the same length, with punctuation in the place of each address."""
    if not any(sign in text for sign in _SIGNS):
        return text
    return _ADDRESS.sub(lambda address: "#" * len(address[0]), text)
