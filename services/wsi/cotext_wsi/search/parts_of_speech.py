"""Whether an occurrence may be of a part of speech, by its spelling and the words beside it.

No tagger is run. An occurrence is left out only where something speaks against it, so an open case counts.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import regex

from cotext.api.envelope import Span
from cotext.api.wsi import PartOfSpeech
from cotext.language import english, italian
from cotext.language.german import nouns, phrases
from cotext.language.german.function_words import PRONOUNS
from cotext.language.lexicon import is_word, lemma

_REACH = 60
_TOKEN = regex.compile(r"['’]s\b|[\p{L}\p{M}\p{N}]+|\n\s*\n|[^\s'’]")
_SENTENCE_START = regex.compile(r"""(?r)(?:^|[.!?:…]|\n\s*\n|[\t•#„»"“‚])[\s\W\d]*""")


def _words(words: str) -> frozenset[str]:
    return frozenset(words.split())


_DETERMINERS = _words("a an the my your his its our their every each no another any whose 's ’s")
_LOOSE_DETERMINERS = _words("this these those her some many several all both other such more most few")
_PREPOSITIONS = _words("of in on at by for with from into about between through during without under over against per")
_SUBJECTS = _words("i you he she it we they who")
_MODALS = _words("will would shall should can cannot could may might must do does did not t ll d never please")
_OBJECTS = _words("a an the my your his its our their me him her us them it itself themselves himself herself")
_FINITE = _words("of is was are were has have had")
_IRREGULAR_PLURAL = regex.compile(r".*(?:men|[lm]ice|feet|eeth|eese|dren|oxen|people|ices|[ai]|ae)")

_CLITICS = _words("lo la le gli l")
_BEFORE_ITALIAN_VERB = _words("si mi ti ci vi ne li non io tu lui lei egli noi voi essi chi che")
_ITALIAN_AUXILIARIES = _words(
    "è sono sei siamo siete era ero erano sia siano fosse fossero sarà saranno sarebbe sarebbero essere esser essendo "
    "fu furono ho hai ha abbiamo avete hanno aveva avevano abbia abbiano avrà avrebbe avere aver avendo viene vengono"
)
_ITALIAN_ADVERBS = _words("già mai sempre anche poi più ancora appena però quindi infatti inoltre spesso")
_PARTICIPLE = regex.compile(r".*[ts][oaie]")
_NEVER_NOUN = regex.compile(r".*(?:[aei]r(?:e|si)?|ndo)")


class Setting(NamedTuple):
    """`before` and `after` are two tokens in lower case, from the word outwards. They are empty at the text's ends."""

    written: str
    before: tuple[str, ...]
    after: tuple[str, ...]
    text_before: str
    text_after: str

    @classmethod
    def of(cls, text: str, span: Span) -> "Setting":
        left, right = text[max(0, span.start - _REACH) : span.start], text[span.end : span.end + _REACH]
        before, after = _TOKEN.findall(left.lower())[::-1], _TOKEN.findall(right.lower())
        written = "".join(text[span.start : span.end].replace("-\n", "").split())
        return cls(written, (*before, "", "")[:2], (*after, "", "")[:2], left, right)


Rule = Callable[[Setting, str], bool]
"""Is given the setting and the headword."""


def is_german_noun(word: str) -> bool:
    """By its capital, unless the dictionary has it only as another word, as it has "Spielen" and "Klein"."""
    lower = word.lower()
    return word.istitle() and (lemma(word, "de") == word or lemma(lower, "de") != lower)


def rule_for(language: str, part: PartOfSpeech) -> Rule | None:
    if language == "de":
        return _german_noun if part == "noun" else _german_non_noun
    return _RULES.get((language, part))


def _german_noun(setting: Setting, _: str) -> bool:
    written, lower = setting.written, setting.written.lower()
    if not _is_german_non_noun(lower):
        return True
    if written.islower():
        has_capitals = not (setting.text_before + written + setting.text_after).islower()
        previous = setting.before[0]
        return not has_capitals and (previous in phrases.DETERMINERS or previous in _GERMAN_PREPOSITIONS)
    return not (_starts_sentence(setting) and _follows_german_verb(setting))


def _german_non_noun(setting: Setting, _: str) -> bool:
    written = setting.written
    if written.islower() or written.isupper():
        return True
    may_be_noun = (lemma(written, "de") or "").istitle()
    return _starts_sentence(setting) and (not may_be_noun or _follows_german_verb(setting))


_GERMAN_PREPOSITIONS = {*phrases.PREPOSITIONS, *phrases.CONTRACTIONS}


@lru_cache(maxsize=2**10)
def _is_german_non_noun(lower: str) -> bool:
    return is_word(lower, "de")


def _starts_sentence(setting: Setting) -> bool:
    return _SENTENCE_START.match(setting.text_before) is not None


def _follows_german_verb(setting: Setting) -> bool:
    """A verb that opens a sentence is followed by its subject or object, and a noun at most by a genitive."""
    following = setting.after[0]
    if following in PRONOUNS - {"dessen", "deren", "derer"}:
        return True
    if following not in phrases.DETERMINERS or following.endswith("es"):
        return False
    if not following.endswith("er"):
        return True
    # "Schloss der Wirt die Tür", but "Schloss der Königin" and "Fragen der Ethik".
    head = next((word for word in _TOKEN.findall(setting.text_after)[1:4] if word.istitle()), "")
    return bool(head) and lemma(head, "de") == head and not head.endswith(("er", "en")) and _is_masculine(head)


def _is_masculine(word: str) -> bool:
    return nouns.noun(word).genders == nouns.MASCULINE


def _english_noun(setting: Setting, word: str) -> bool:
    form, word = setting.written.lower(), word.lower()
    is_verb_form = form.endswith(("ed", "ing")) or not (form.endswith("s") or _IRREGULAR_PLURAL.fullmatch(form))
    # American and British spellings differ by a letter at most.
    is_singular = form == word or (english.is_form_of(word, form) and english.is_form_of(form, word))
    return (is_singular or not is_verb_form) and _english_class(setting) != "verb"


def _english_verb(setting: Setting, word: str) -> bool:
    form, word = setting.written.lower(), word.lower()
    if form == word or form in english.plurals(word):
        return _english_class(setting) != "noun"
    return setting.before[0] not in _DETERMINERS  # "The building", "a left turn".


def _english_class(setting: Setting) -> PartOfSpeech | None:
    (previous, earlier), (following, _) = setting.before, setting.after
    has_s = setting.written.lower().endswith("s") and not setting.written.lower().endswith("ss")
    is_name = setting.written.istitle() and not _starts_sentence(setting)
    if previous in _DETERMINERS or previous in _PREPOSITIONS or is_name:
        return "noun"
    if previous in _SUBJECTS and earlier not in _PREPOSITIONS:
        return "verb"
    if previous in _MODALS and not has_s:
        return "verb"
    if following in _FINITE or (previous in _LOOSE_DETERMINERS and following not in _OBJECTS):
        return "noun"
    if following in _OBJECTS or (previous == "to" and not has_s) or (previous in ("which", "that") and has_s):
        return "verb"
    if (
        previous.endswith("ly")
        and earlier not in _DETERMINERS | _PREPOSITIONS
        and not is_word(previous[:-1] + "ies", "en")
    ):
        return "verb"
    # After "the central", a verb would agree by its -s.
    is_in_phrase = earlier in _DETERMINERS | _PREPOSITIONS and previous.isalpha() and not previous.endswith("s")
    return "noun" if is_in_phrase and (not has_s or earlier in _PREPOSITIONS) else None


def _italian_noun(setting: Setting, _: str) -> bool:
    return _italian_class(setting) != "verb"


def _italian_verb(setting: Setting, _: str) -> bool:
    form = setting.written.lower()
    if _NEVER_NOUN.fullmatch(form):  # But for "il potere".
        return setting.before[0] not in ("il", "un", "del")
    # "La vede" has a pronoun, and "la porta" most likely an article.
    return _italian_class(setting) != "noun" or (setting.before[0] in _CLITICS and not _may_be_italian_noun(form))


def _italian_class(setting: Setting) -> PartOfSpeech | None:
    (previous, earlier), (following, _) = setting.before, setting.after
    if previous in _CLITICS and earlier in _words("non me te se ce ve"):
        return "verb"
    if previous in _BEFORE_ITALIAN_VERB - {"che"}:
        return "verb"
    if (italian.is_determiner(previous) and previous != "cui") or previous in italian.PREPOSITIONS:
        return "noun"
    auxiliary = earlier if previous in _ITALIAN_ADVERBS else previous
    if auxiliary in _ITALIAN_AUXILIARIES and _PARTICIPLE.fullmatch(setting.written.lower()):
        return "verb"
    return "verb" if following in italian.ARTICLES or (previous == "che" and earlier.isalpha()) else None


@lru_cache(maxsize=2**10)
def _may_be_italian_noun(form: str) -> bool:
    """The dictionary files a noun, or its other number, under something that is no verb."""
    forms = [form, *italian.plurals(form), *italian.singulars(form)]
    return any(is_word(each, "it") and not italian.is_verb(each) for each in forms)


_RULES: dict[tuple[str, PartOfSpeech], Rule] = {
    ("en", "noun"): _english_noun,
    ("en", "verb"): _english_verb,
    ("it", "noun"): _italian_noun,
    ("it", "verb"): _italian_verb,
}
