"""Spanish accents."""

_UNACCENTED = str.maketrans("áéíóúü", "aeiouu")


def unaccented(word: str) -> str:
    """Ñ stays: it is a letter of its own."""
    return word.translate(_UNACCENTED)
