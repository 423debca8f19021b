from cotext.language import detection


def other_language(text: str) -> str | None:
    return detection.other_language(text, "es")
