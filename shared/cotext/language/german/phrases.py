"""The declension of a German term as a noun phrase: its adjectives and its head, after a given determiner."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import IntEnum, auto
from functools import lru_cache
from typing import NamedTuple

from cotext.language.german.nouns import Gender, Noun, Pattern, noun
from cotext.language.lexicon import is_word


class Case(IntEnum):
    NOMINATIVE = 0
    ACCUSATIVE = 1
    DATIVE = 2
    GENITIVE = 3


class Determiner(IntEnum):
    NONE = auto()
    DEFINITE = auto()
    INDEFINITE = auto()


def _governing(words: str, *cases: Case) -> dict[str, tuple[Case, ...]]:
    return dict.fromkeys(words.split(), cases)


# Where usage varies, the case of formal German comes first.
PREPOSITIONS = (
    _governing("bis durch für gegen ohne um wider betreffend per", Case.ACCUSATIVE)
    | _governing("ab aus außer bei entgegen entsprechend gegenüber gemäß mit nach nebst samt seit von zu", Case.DATIVE)
    | _governing("an auf hinter in neben über unter vor zwischen", Case.ACCUSATIVE, Case.DATIVE)
    | _governing("binnen laut", Case.DATIVE, Case.GENITIVE)
    | _governing(
        "abzüglich angesichts anhand anlässlich anstatt anstelle aufgrund ausschließlich außerhalb bezüglich "
        "einschließlich hinsichtlich infolge innerhalb kraft mangels mithilfe mittels seitens statt trotz unbeschadet "
        "ungeachtet vorbehaltlich während wegen zugunsten zulasten zuzüglich zwecks",
        Case.GENITIVE,
        Case.DATIVE,
    )
)
CONTRACTIONS = {word: (word[:-1], "das") for word in ("ans", "aufs", "durchs", "fürs", "ins", "ums")}
CONTRACTIONS |= {"am": ("an", "dem"), "beim": ("bei", "dem"), "im": ("in", "dem"), "vom": ("von", "dem")}
CONTRACTIONS |= {"zum": ("zu", "dem"), "zur": ("zu", "der")}
ARTICLES = ("der", "die", "das", "den", "dem", "des", "ein", "eine", "einen", "einem", "einer", "eines")

# By case, for the three genders and the plural.
_STRONG = {"m": "er en em en", "f": "e e er er", "n": "es es em en", "plural": "e e en er"}
_WEAK = {"m": "e en en en", "f": "e e en en", "n": "e e en en", "plural": "en en en en"}
_MIXED = {"m": "er en en en", "f": "e e en en", "n": "es es en en", "plural": "en en en en"}
_ADJECTIVES = {Determiner.NONE: _STRONG, Determiner.DEFINITE: _WEAK, Determiner.INDEFINITE: _MIXED}
_DER = {"m": "der den dem des", "f": "die die der der", "n": "das das dem des", "plural": "die die den der"}
_DIES = {"m": "er en em es", "f": "e e er er", "n": "es es em es", "plural": "e e en er"}
_EIN = {"m": "- en em es", "f": "e e er er", "n": "- - em es", "plural": "e e en er"}
_DIES_STEMS = ("dies", "jen", "jed", "jeglich", "all", "manch", "welch", "sämtlich")
_EIN_STEMS = ("ein", "irgendein", "kein", "mein", "dein", "sein", "ihr", "unser")


class Slot(NamedTuple):
    """What decides a phrase's endings: its case, its gender or else "plural", and its kind of determiner."""

    case: Case
    agreement: str
    determiner: Determiner


def _der_with(stem: str) -> dict[str, str]:
    """Derselbe and derjenige are an article and an adjective in one word."""
    return {
        agreement: " ".join(map(stem.join, zip(articles.split(), _WEAK[agreement].split(), strict=True)))
        for agreement, articles in _DER.items()
    }


def _paradigms() -> Iterator[dict[Slot, str]]:
    """Each determiner's forms."""
    tables = [("", _DER, Determiner.DEFINITE), ("", _der_with("selb"), Determiner.DEFINITE)]
    tables += [("", _der_with("jenig"), Determiner.DEFINITE)]
    tables += [(stem, _DIES, Determiner.DEFINITE) for stem in _DIES_STEMS]
    tables += [(stem, _EIN, Determiner.INDEFINITE) for stem in _EIN_STEMS]
    for stem, table, determiner in tables:
        yield {
            Slot(case, agreement, determiner): stem + ending.strip("-")
            for agreement, endings in table.items()
            if (stem, agreement) not in {("ein", "plural"), ("jed", "plural")}
            for case, ending in zip(Case, endings.split(), strict=True)
        }


_PARADIGMS = {word: forms for forms in _paradigms() for word in forms.values()}
DETERMINERS = {word: [slot for slot in forms if forms[slot] == word] for word, forms in _PARADIGMS.items()}


def determiner_for(word: str, slot: Slot) -> str | None:
    """The form that a determiner takes in another slot. Ein and jeder have no plural."""
    return _PARADIGMS[word].get(slot)


def adjective_stem(word: str) -> str:
    return next((word.removesuffix(end) for end in ("em", "en", "er", "es", "e") if word.endswith(end)), word)


def is_adjective(stem: str) -> bool:
    """Of all words in the dictionary, only an adjective or a participle has a form in -em."""
    return is_word(stem + "em", "de")


def adjective_ending(slot: Slot) -> str:
    return _ADJECTIVES[slot.determiner][slot.agreement].split()[slot.case]


@dataclass(frozen=True, slots=True, eq=False)
class TermPhrase:
    """In "persönlich haftender Gesellschafter der KG", the words before the head, the head, and the rest.

    It hashes by identity, since it keys caches that are read for every finding.
    """

    attributes: tuple[str, ...]
    head: Noun
    complement: tuple[str, ...]

    def slots(self, case: Case, plural: bool, determiner: Determiner) -> Iterator[Slot]:
        for agreement in ["plural"] if plural else self.head.genders:
            yield Slot(case, agreement, determiner)

    def declined(self, slot: Slot) -> list[str] | None:
        """The attributes and the head in that slot, or None where the head's form isn't known."""
        head = _declined_noun(self.head, slot)
        if head is None:
            return None
        ending = adjective_ending(slot)
        return [adjective_stem(word) + ending if _declines(word) else word for word in self.attributes] + [head]


@lru_cache(maxsize=100_000)
def phrase(term: str, gender: str | None = None) -> TermPhrase | None:
    """Take a term apart. None for one that is no noun phrase, such as "von Amts wegen"."""
    words = term.split()
    for index, word in enumerate(words):
        if word.lower() in PREPOSITIONS or word.lower() in CONTRACTIONS or word.lower() in ARTICLES:
            return None
        following = words[index + 1] if index + 1 < len(words) else ""
        if word[0].isupper() and not word.endswith("-") and not _is_capitalised_adjective(word, following):
            attributes = tuple(words[:index])
            return TermPhrase(attributes, _head(word, attributes, gender), tuple(words[index + 1 :]))
    return None


def _declines(word: str) -> bool:
    """Adverbs and fragments don't, and nor does the Pariser of Pariser Vertrag."""
    return adjective_stem(word) != word and word != "oder" and not (word[0].isupper() and _has_fixed_er(word))


def _has_fixed_er(word: str) -> bool:
    return word.endswith("er") and not word.endswith(("licher", "ischer", "iger", "ender", "aler", "iver", "ter"))


def _is_capitalised_adjective(word: str, following: str) -> bool:
    is_function_word = following in PREPOSITIONS or following in CONTRACTIONS or following in (*ARTICLES, "und", "als")
    if not following or is_function_word or not word.endswith(("e", "er", "es")):
        return False
    if following[0].islower():  # Verwahrer beschlagnahmter Sachen, Schule ersten Grades
        return is_adjective(adjective_stem(word).lower()) and following.endswith(word[-1])
    return word.endswith("er") or is_adjective(adjective_stem(word).lower()) or not is_word(word, "de")


def _head(word: str, attributes: tuple[str, ...], listed: str | None) -> Noun:
    """A listed gender, or the ending of the term's own adjective, outranks a guess from the noun."""
    guess, ending = noun(word), attributes[-1][-1] if attributes and _declines(attributes[-1]) else ""
    if ending == "e" and guess.plural == word:  # anhängige Verfahren
        return replace(guess, is_plural=True)
    shown = {"r": Gender.MASCULINE, "s": Gender.NEUTER, "e": Gender.FEMININE}.get(ending)
    return noun(word, Gender(listed[0]) if listed else shown)


def _declined_noun(head: Noun, slot: Slot) -> str | None:
    if head.pattern is Pattern.ADJECTIVAL:
        return adjective_stem(head.lemma) + adjective_ending(slot)
    if slot.agreement == "plural":
        takes_n = slot.case is Case.DATIVE and head.plural and not head.plural.endswith(("n", "s", "a"))
        return f"{head.plural}n" if takes_n else head.plural
    if head.is_plural:
        return None
    if slot.case is Case.GENITIVE:
        return head.lemma if slot.agreement == Gender.FEMININE else head.genitive
    is_weak = head.pattern is Pattern.WEAK and slot.case is not Case.NOMINATIVE
    return head.genitive.removesuffix("s") if is_weak and head.genitive else head.lemma
