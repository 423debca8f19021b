"""Whether a string is a word of a language, as a lexical decision task asks it.

The dictionary lacks many derived words and compounds, so rules of word formation add those. It lacks words that never
inflect, such as "città", which their frequency adds. It also has short entries that nobody uses, which is just what a
pseudo-word may hit, so those need evidence of use.
"""

import re
from collections.abc import Iterable, Iterator
from string import ascii_lowercase

from cotext.language import english, italian
from cotext.language.lexicon import full_zipf, has_dictionary, is_known, lemma, zipf
from cotext.language.spelling import HYPHENS
from cotext_concreteness.words.function_words import is_function_word
from cotext_concreteness.words.tokens import LANGUAGES, plain, tokenize

_SPELLED = re.compile(rf"[\w\s'.,{HYPHENS}]+")
_LONGEST_OBSCURE = 5
_SHORTEST_BASE = 4
_SHORTEST_ATTESTED_PART = 3
_MOST_AFFIXES = 2
_LONGEST_WORD = 40

# These are on the Zipf scale. The shorter a string is, the more often it occurs as a name or an abbreviation.
_FREQUENT_BY_LENGTH = {1: 9, 2: 4.5, 3: 3.2, 4: 2.6, 5: 2.5}
_FREQUENT = 2.0
_COMMON_PART = 3.6
_FAR_COMMONER = 1.2
_TOO_COMMON_FOR_A_SLIP = 3.2

_SHORTEST_MISSPELLED = 6
_VOWELS = "aeiouy"
_ACCENTED = {"a": "à", "e": "éè", "i": "ì", "o": "ò", "u": "ù", "è": "é", "é": "è"}

_PREFIXES = {
    "en": "anti counter de dis hyper il im in inter ir micro mid mini mis multi non out over post pre re semi sub "
    "super trans ultra un under".split(),
    "it": "anti auto contro extra inter iper maxi micro mini multi neo post pre ri semi sopra sotto sovra stra super "
    "ultra".split(),
}
# Each ending, with what its base has in its place.
_SUFFIXES = {
    "en": [
        (ending, base)
        for rule in """
        ness: iness:y less: iless:y like: ful: ment: ship: hood: proof: wise: ly: ily:y ally: bly:ble ish: ish:e
        able: able:e iable:y ible: bility:ble ity: ity:e ism: ism:e ist: ist:e ist:y ize: ize:y ise: er: er:e ier:y
        ation:e ion:e ion: ive:ion ive:e ory:ion or:ion ic:y ical:y al:
        """.split()
        for ending, base in [rule.split(":")]
    ],
    "it": [
        ("amente", "o"),
        ("emente", "e"),
        ("lmente", "le"),
        ("rmente", "re"),
        ("bilità", "bile"),
        *((suffix, "re") for suffix in ("bile", "bili", "tore", "tori", "trice", "trici", "mento", "menti")),
        *(
            (suffix + vowel, base)
            for suffix in ("issim", "in", "ett", "ell", "ucci", "acci")
            for vowel in "oaie"
            for base in ("oe" if vowel in "oi" else "ae")
        ),
    ],
}
_SHORT_COMMANDS = ("da", "di", "fa", "sta", "va")


def is_lexical(entry: str, language: str) -> bool | None:
    """Whether a word, or each word of a phrase, exists. None if the language has no dictionary."""
    written = plain(entry.strip())
    if not _SPELLED.fullmatch(written) or any(letter.isdigit() or letter == "_" for letter in written):
        return False
    if not has_dictionary(language):
        return None
    if not written.isalpha() and (is_known(written, language) or is_known(re.sub(r"\W", "", written), language)):
        return True  # Such as "x-ray" and "o'clock", whose parts need not be words.
    tokens = list(tokenize(written))
    # What stands before an apostrophe may be clipped, as in "isn't" and "d'oro".
    words = [each.form for each in tokens if each.is_word and not written.startswith("'t", each.end)]
    return bool(tokens) and all(len(word) <= _LONGEST_WORD and _exists(word, language) for word in words)


def _exists(word: str, language: str) -> bool:
    if is_function_word(word, language):
        return True
    if _is_listed(word, language):
        return not _is_listed_misspelling(word, language)
    is_plausible = (
        _is_in_use(word, language)
        or _is_derived(word, language, _MOST_AFFIXES)
        or _is_compound(word, language)
        or (language == "it" and _has_enclitics(word))
    )
    return is_plausible and not _is_misspelling(word, language)


def _is_in_use(word: str, language: str) -> bool:
    """In this language, and not only where it quotes another."""
    frequency = full_zipf(word, language)
    is_foreign = any(zipf(word, other) >= frequency + _FAR_COMMONER for other in LANGUAGES)
    return frequency >= _FREQUENT_BY_LENGTH.get(len(word), _FREQUENT) and not is_foreign


def _is_listed_misspelling(word: str, language: str) -> bool:
    """The dictionary files "occured" under "occur". A variant in use, such as "travelled", is not far rarer."""
    listed = lemma(word, language)
    if listed in (None, word):
        return False
    variants = (each for each in _with_other_doubling(word) if each != listed and lemma(each, language) == listed)
    return language == "en" and _has_commoner(word, variants, language)


def _is_misspelling(word: str, language: str) -> bool:
    """Whether one of the usual slips makes this of a far commoner word."""
    if _has_commoner(word, (word[:-1] + accented for accented in _ACCENTED.get(word[-1], "")), language):
        return True
    # Most changes to a short word make another one, and people leave accents off more often than they slip.
    is_doubtful = len(word) < _SHORTEST_MISSPELLED or zipf(word, language) >= _TOO_COMMON_FOR_A_SLIP
    return _has_commoner(word, _corrections(word), language, _FAR_COMMONER * (2 if is_doubtful else 1))


def _has_commoner(word: str, others: Iterable[str], language: str, gap: float = _FAR_COMMONER) -> bool:
    least = full_zipf(word, language) + gap
    return any(zipf(other, language) >= least for other in others)


def _corrections(word: str) -> Iterator[str]:
    yield from (word[:at] + word[at + 1] + word[at] + word[at + 2 :] for at in range(len(word) - 1))
    for once in _with_other_doubling(word):
        yield once
        if len(once) < len(word):  # The wrong letter was doubled, as in "tommorow".
            yield from _with_other_doubling(once)
    # The last letter is left alone, since a word is often a commoner one with an ending.
    for at in range(1, len(word) - 1):
        yield from (word[:at] + letter + word[at:] for letter in ascii_lowercase)
        if word[at] in _VOWELS:
            yield from (word[:at] + vowel + word[at + 1 :] for vowel in ("", *_VOWELS))


def _with_other_doubling(word: str) -> Iterator[str]:
    for at in range(1, len(word)):
        yield word[:at] + word[at + 1 :] if word[at] == word[at - 1] else word[: at + 1] + word[at:]


def _is_listed(word: str, language: str) -> bool:
    if not is_known(word, language):
        return False
    if language not in _SUFFIXES or len(word) > _LONGEST_OBSCURE or zipf(word, language):
        return True
    # A rare string is also attested as a name or a foreign word, but only a word of the language is inflected.
    return full_zipf(word, language) > 0 and any(full_zipf(form, language) for form in _other_forms(word, language))


def _other_forms(word: str, language: str) -> list[str]:
    if (listed := lemma(word, language) or word) != word:
        return [listed] if zipf(listed, language) or len(listed) < len(word) else []
    if language == "it":
        return italian.plurals(word)
    forms = [stem + ending for stem in (word.removesuffix("e"), word + word[-1]) for ending in ("ed", "ing")]
    of_adjective = [re.sub("y$", "i", word) + ending for ending in ("ness", "ly")]
    return [*english.plurals(word), *forms, *of_adjective]


def _is_derived(word: str, language: str, affixes: int) -> bool:
    """From a word in use, since a misspelling often has the look of a rare word with an affix."""
    for base in _bases(word, language):
        if len(base) < _SHORTEST_BASE:
            continue
        if is_known(base, language) and (zipf(base, language) if _is_short(base) else full_zipf(base, language)):
            return True
        if affixes > 1 and not base.endswith("ion") and _is_derived(base, language, affixes - 1):
            return True
    return False


def _is_short(base: str) -> bool:
    return len(base) <= _LONGEST_OBSCURE + 1


def _bases(word: str, language: str) -> Iterator[str]:
    yield from (word.removeprefix(prefix) for prefix in _PREFIXES.get(language, ()) if word.startswith(prefix))
    for ending, replaced in _SUFFIXES.get(language, ()):
        stem = word.removesuffix(ending)
        if stem != word and not (language == "en" and _is_misjoined(stem, ending, replaced)):
            yield stem + replaced


def _is_misjoined(stem: str, ending: str, replaced: str) -> bool:
    """As in "happyness", "basicly" and "bakeer": English changes the end of such a base."""
    if replaced:
        return False
    return (
        bool(re.search("[^aeiou]y$", stem)) or (stem.endswith("ic") and ending == "ly") or stem[-1:] == ending[0] == "e"
    )


def _is_compound(word: str, language: str) -> bool:
    """Two common words make one. Short or rarer ones do so by chance, and count only if the whole is attested."""
    if language == "it" and not full_zipf(word, language):  # Italian seldom coins compounds.
        return False
    for at in range(_SHORTEST_ATTESTED_PART, len(word) - _SHORTEST_ATTESTED_PART + 1):
        parts = word[:at], word[at:]
        is_long = all(len(part) >= _SHORTEST_BASE and zipf(part, language) >= _COMMON_PART for part in parts)
        if all(zipf(part, language) and is_known(part, language) for part in parts) and (
            is_long or (full_zipf(word, language) and not is_function_word(parts[1], language))
        ):
            return True
    return False


def _has_enclitics(word: str) -> bool:
    """An infinitive, a gerund or a command takes pronouns: "mangiarlo", "dicendoglielo", "prendilo"."""
    for host in (word[:at] for at in range(2, len(word) - 1) if italian.CLITICS.fullmatch(word, at)):
        if host.endswith("r") and (italian.is_verb(f"{host}e") or italian.is_verb(f"{host}re")):
            return True
        # Any short verb form would do for a command, so that must be attested. "Dammelo" doubles a consonant.
        command = host[:-1] if word[len(host)] == host[-1] else host
        if (host.endswith("ndo") or full_zipf(word, "it")) and (italian.is_verb(host) or command in _SHORT_COMMANDS):
            return True
    return False
