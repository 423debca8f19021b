"""The English forms that a dictionary of lemmas hides: it gives "building" and "left" as words of their own."""

import re

_IRREGULAR = {
    "bad": "worse",
    "bear": "bore",
    "bind": "bound",
    "bite": "bit",
    "break": "broke",
    "dive": "dove",
    "feel": "felt",
    "grind": "ground",
    "leaf": "leaves",
    "leave": "left",
    "life": "lives",
    "ring": "rung",
    "rise": "rose",
    "shoot": "shot",
    "think": "thought",
    "win": "won",
    "wind": "wound",
}
_SPELLINGS = [("or", "our"), ("ize", "ise"), ("ter", "tre")]


def english_forms(word: str) -> set[str]:
    """Give the forms of `word`, in American and in British spelling."""
    endings = [*_SPELLINGS, *(pair[::-1] for pair in _SPELLINGS)] if len(word) > 4 else []
    spellings = {word} | {word.removesuffix(one) + other for one, other in endings if word.endswith(one)}
    return spellings.union(*map(_regular, spellings), [_IRREGULAR.get(word, word)])


def _regular(word: str) -> set[str]:
    if word.endswith("e"):
        return {word + "s", word + "d", word[:-1] + "ing"}
    if re.search("[^aeiou]y$", word):
        return {word[:-1] + "ies", word[:-1] + "ied", word + "ing"}
    # "Hopping" is a form of "hop", and "hoping" is not.
    stem = word + word[-1] if re.fullmatch("[^aeiou]*[aeiou][^aeiouwxy]", word) else word
    return {word + ("es" if re.search("([sxz]|[cs]h)$", word) else "s"), stem + "ed", stem + "ing"}
