"""Which language a text, a list of words or a file is in.

Word frequencies tell the language of running text. A refusal breaks a program, and a few words are too little for
frequencies alone, so the dictionaries must agree.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property
from itertools import islice

from cotext.api.errors import InvalidInputError
from cotext.language.detection import detect_language, other_language
from cotext.language.lexicon import LONGEST_WORD, full_zipf, has_dictionary, is_known, zipf
from cotext.language.tags import NAMES, english_name, language_code, wrong_language
from cotext.runtime.stopping import with_checkpoints
from cotext_concreteness.words.function_words import content_words, is_function_word
from cotext_concreteness.words.lexicality import is_lexical
from cotext_concreteness.words.tokens import LANGUAGES, tokenize

_SAMPLED_WORDS = 200
_SAMPLED_CHARACTERS = 1500
_CONSULTED_TEXTS = 500
# Fewer may be borrowed, as "dolce vita" is, or be pseudo-words that another language happens to have.
_FEWEST_FOREIGN_WORDS = 3
# Two languages' dictionaries share many words. On the Zipf scale, this is thirty times as common in one of them.
_FREQUENCY_GAP, _BORROWED_GAP = 1.5, 0.7
_RAREST_FREQUENCY = 3
_UNLISTED_FREQUENCY = 3.5
_COMMON_FREQUENCY = 4.2
_SHORT_TEXT_CHARACTERS = 100
_FIRST_OTHER_SCRIPT = "\u0370"  # The Latin letters, and their accents, come before it.


class ServedLanguages:
    """Methods take and give a language by its name in the head, where a user may have called German "deu"."""

    def __init__(self, names: Collection[str], remedy: str) -> None:
        self.names = {language_code(name) or name: name for name in names}
        """By their codes."""
        self._codes = {name: code for code, name in self.names.items()}
        self._remedy = remedy

    def load_word_lists(self) -> None:
        """They are read at their first use, which no request should wait for."""
        detect_language("a")
        _owners(["idea"], self.names)

    def code_of(self, name: str) -> str:
        return self._codes[name]

    def named(self, tag: str) -> str:
        if name := self.names.get(language_code(tag) or tag.lower()):
            return name
        raise InvalidInputError(
            f'language: "{tag[:40]}" is not served. Send one of: {", ".join(self._codes)}; or {self._remedy}.',
            code="unsupported_language",
        )

    def check_text(self, text: str, name: str) -> None:
        if found := self._other_than(text, self._codes[name]):
            raise self._mismatch(name, found)

    def of_text(self, text: str) -> str | None:
        """Give None where that is unsure, and refuse a language that is not served."""
        words, detectable = _words(text), self.names.keys() & NAMES.keys()
        found = (detectable and detect_language(text, detectable)) or _leader(_owners(words, self.names))
        if found and (other := self._other_than(text, found)):
            found = other
        elif not found or _share_known(words, found) < 1:
            found = detect_language(text) or (found if found and _is_mostly_in(words, found) else None)
        if found and found not in self.names:
            raise self._not_served(found)
        return self.names[found] if found else None

    def of_list(self, entries: Sequence[str], tag: str | None) -> str | None:
        """A list has one language, since a pseudo-word has none of its own. None if it has no word of any."""
        name = None if tag is None else self.named(tag)
        sample = entries[:: len(entries) // _SAMPLED_WORDS + 1]
        words = list(dict.fromkeys(word for entry in sample for word in _words(entry[:LONGEST_WORD])))
        words = words[:: len(words) // (2 * _SAMPLED_WORDS) + 1]
        if name:
            words = [word for word in words if not _is_borrowed(word, self._codes[name], self.names)]
        owners = _owners(words, self.names)
        expected = self._codes[name] if name else _leader(owners)
        found = _foreign_list(words, owners, expected)
        if found and name:
            raise self._mismatch(name, found)
        if found and found not in self.names:
            raise self._not_served(found)
        if code := found or expected:
            return self.names[code]
        if any(is_lexical(word, each) for word in words for each in self.names):
            raise self.unclear("words: the list")
        return None

    def unclear(self, subject: str) -> InvalidInputError:
        return InvalidInputError(
            f"{subject} is not clearly in {' or in '.join(map(english_name, self.names))}. Name its language.",
            code="unknown_language",
        )

    def _other_than(self, text: str, expected: str) -> str | None:
        found = other_language(text, expected)
        if not found and len(text) > _SHORT_TEXT_CHARACTERS:
            return None
        words = _words(text, names=False)
        if found:
            return found if _share_known(words, expected) < 2 / 3 else None
        if not words or any(
            is_function_word(word, expected) and _owner(word, self.names) == expected for word in words
        ):
            return None
        owners = _owners(words, self.names)
        if owners[expected] or not has_dictionary(expected):
            return None
        if leader := _leader(owners):
            has_grammar = any(is_function_word(word, leader) and not is_known(word, expected) for word in words)
            return leader if owners[leader] >= _FEWEST_FOREIGN_WORDS - has_grammar else None
        # Another script leaves no doubt, however short the text.
        return detect_language(text) if all(word[0] >= _FIRST_OTHER_SCRIPT for word in _words(text)) else None

    def _mismatch(self, name: str, found: str) -> InvalidInputError:
        return wrong_language(self._codes[name], found) if found in self.names else self._not_served(found, name)

    def _not_served(self, found: str, name: str | None = None) -> InvalidInputError:
        served = " or ".join(map(english_name, self.names))
        return InvalidInputError(
            f"the text is in {english_name(found)}, which is not served. Send {served}, or {self._remedy}.",
            code="wrong_language" if name else "unsupported_language",
        )


class TextLanguages:
    """The language of each text of a request. Its methods belong off the event loop."""

    def __init__(self, served: ServedLanguages, tag: str | None, texts: Iterable[str]) -> None:
        self._served, self._texts = served, texts
        self.named = None if tag is None else served.named(tag)

    def require(self, text: str) -> str:
        if language := self.of(text):
            return language
        raise self._served.unclear("the text")

    def of(self, text: str) -> str | None:
        """Give None for a text that has nothing to rate in any language."""
        if self.named:
            self._served.check_text(text, self.named)
            return self.named
        if language := self._served.of_text(text) or self._shared:
            return language
        tokens = list(islice(tokenize(text), _SAMPLED_WORDS))
        if len(tokens) == _SAMPLED_WORDS or any(content_words(tokens, code) for code in self._served.names):
            raise self._served.unclear("the text")
        return None

    @cached_property
    def _shared(self) -> str | None:
        """The one language of the texts that show theirs, which is then that of "Pizza!" too."""
        found = set()
        for text in with_checkpoints(islice(self._texts, _CONSULTED_TEXTS)):
            try:
                found.add(self._served.of_text(text))
            except InvalidInputError:
                continue
        found.discard(None)
        return found.pop() if len(found) == 1 else None


def file_language(texts: Iterable[str], name: str, given: str | None = None) -> str:
    """Give the language that `given` names, or else that of the texts. `name` is what an error calls them."""
    if given:
        return language_code(given) or given
    found = detect_language("\n".join(texts))
    if found in LANGUAGES:
        return found
    cause = f"seems to be in {NAMES[found]}, and not" if found else "is not clearly"
    raise InvalidInputError(
        f"{name} {cause} in one of {', '.join(LANGUAGES)}. Name its language with --language.", code="unknown_language"
    )


def _words(text: str, *, names: bool = True) -> list[str]:
    """The distinct words of a short text, or from the middle of a long one, past its title and its epigraph."""
    start = max(0, (len(text) - _SAMPLED_CHARACTERS) // 2)
    text = text[start : start + _SAMPLED_CHARACTERS]
    tokens = [token for token in tokenize(text) if token.is_word and token.form.isalpha()]
    kept = (each for at, each in enumerate(tokens) if names or not at or not text[each.start : each.end].istitle())
    return list(dict.fromkeys(token.form for token in kept))


def _share_known(words: Sequence[str], language: str) -> float:
    """Most strings of three letters are in any large dictionary, so those must be common too."""

    def counts(word: str) -> bool:
        return is_known(word, language) and (len(word) > 3 or zipf(word, language) >= _COMMON_FREQUENCY)

    return sum(is_function_word(word, language) or counts(word) for word in words) / max(1, len(words))


def _is_mostly_in(words: Sequence[str], language: str) -> bool:
    return sum(is_known(word, language) or zipf(word, language) >= _COMMON_FREQUENCY for word in words) > len(words) / 2


def _owner(word: str, languages: Collection[str]) -> str | None:
    """The one language that has a word, or in which it is far more common than in the others that have it."""
    ranked = sorted(
        (max(zipf(word, each), _RAREST_FREQUENCY), each)
        for each in languages
        if is_function_word(word, each) or is_known(word, each)
    )
    # The dictionaries lack words that never inflect, such as "città".
    ranked = ranked or sorted((zipf(word, each), each) for each in languages if zipf(word, each) >= _UNLISTED_FREQUENCY)
    if not ranked or (len(ranked) > 1 and ranked[-1][0] - ranked[-2][0] < _FREQUENCY_GAP):
        return None
    return ranked[-1][1]


def _is_borrowed(word: str, language: str, languages: Collection[str]) -> bool:
    """Whether it is about as common there as at home, as "computer" and "weekend" are in Italian."""
    owner = _owner(word, languages)
    return owner not in (None, language) and zipf(word, language) >= zipf(word, owner or language) - _BORROWED_GAP


def _owners(words: Iterable[str], languages: Collection[str]) -> Counter[str]:
    return Counter(owner for word in words if (owner := _owner(word, languages)))


def _leader(owners: Counter[str]) -> str | None:
    """The language that has over twice as many words as all others together."""
    return next((language for language, count in owners.items() if 3 * count > 2 * owners.total()), None)


def _foreign_list(words: Sequence[str], owners: Counter[str], expected: str | None) -> str | None:
    """The language of a list that is plainly not in the expected one. Half of its entries may be pseudo-words."""
    unknown = [word for word in words if not (expected and is_known(word, expected))]
    if found := detect_language(" ".join(unknown)):
        # The characters of Chinese and Japanese are listed, but not all their words.
        count = sum(full_zipf(word, found) >= _RAREST_FREQUENCY or word[0] >= _FIRST_OTHER_SCRIPT for word in unknown)
        fewest = 1 if all(word[0] >= _FIRST_OTHER_SCRIPT for word in words) else _FEWEST_FOREIGN_WORDS
        if found != expected and count >= max(fewest, len(words) / 2, owners.total()):
            return found
    leader = _leader(owners)
    if leader and expected and leader != expected and has_dictionary(expected):
        is_plain = owners[leader] >= max(_FEWEST_FOREIGN_WORDS, len(words) / 4, 4 * owners[expected])
        return leader if is_plain else None
    return None
