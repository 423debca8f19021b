"""The class of a German word, from the closed classes of the grammar and a dictionary of forms."""

import re
from dataclasses import dataclass
from enum import IntEnum, auto
from functools import lru_cache

from cotext.language.german.phrases import CONTRACTIONS, DETERMINERS, PREPOSITIONS, adjective_stem
from cotext.language.lexicon import is_word, lemma
from cotext.language.spelling import tidy
from cotext_terminology.termbase import GERMAN


class Kind(IntEnum):
    NOUN = auto()
    ADJECTIVE = auto()
    """With an ending. Without one it is an adverb."""
    ADVERB = auto()
    VERB = auto()
    DETERMINER = auto()
    """Also a contraction, and a pronoun that is spelled like a determiner."""
    PREPOSITION = auto()
    PRONOUN = auto()
    CONJUNCTION = auto()
    SUBJUNCTION = auto()
    INVARIANT = auto()
    """It stands before a noun and never agrees: a number, or a fragment such as Landes-."""
    COMMA = auto()
    COLON = auto()
    """Or another mark that ends every clause, but not the sentence."""
    STOP = auto()


@dataclass(frozen=True, slots=True, eq=False)
class Word:
    """`text` is in lower case, unless it is a noun's. `verb` is the infinitive, if the word can be a verb's form.

    A noun has an `ending` if it can be an adjective in a name.
    """

    text: str
    kind: Kind
    ending: str = ""
    verb: str = ""


STOP = Word(".", Kind.STOP)
AUXILIARIES = frozenset({"sein", "werden", "haben", "dürfen", "können", "mögen", "müssen", "sollen", "wollen"})
_CLOSED_CLASSES = {
    Kind.PRONOUN: "ich du er sie es wir man wer wen wem was wessen ihn ihm ihnen mich mir dich dir uns euch sich "
    "dessen deren denen derer dies jemand jemanden jemandem niemand niemanden niemandem jedermann etwas nichts",
    Kind.CONJUNCTION: "und oder sowie bzw beziehungsweise aber sondern noch / &",
    Kind.SUBJUNCTION: "wenn falls sofern soweit solange sobald sooft weil dass daß sodass ob obwohl obgleich nachdem "
    "bevor ehe indem wo wobei wodurch worauf worin wonach womit wofür weshalb warum wann inwieweit insofern insoweit",
    Kind.ADVERB: "als wie immer wieder ferner weiter weder entweder sicher lange gerade gerne heute selber eben oben",
    Kind.INVARIANT: "zwei drei vier fünf sechs sieben acht neun zehn elf zwölf",
    Kind.COMMA: ", – —",
    Kind.COLON: "; :",
    Kind.STOP: ". ! ? | \t",
}
FUNCTION_WORDS = (
    {word: Word(word, kind) for kind, words in _CLOSED_CLASSES.items() for word in words.split(" ")}
    | {word: Word(word, Kind.PREPOSITION) for word in PREPOSITIONS}
    | {word: Word(word, Kind.DETERMINER) for word in (*DETERMINERS, *CONTRACTIONS)}
    | {"sein": Word("sein", Kind.DETERMINER, verb="sein")}
)
_POLITE = re.compile(r"Sie|Ihnen|Ihr(?:e[mnrs]?)?")
_ADJECTIVE_STEM = re.compile(r"(?:nd|lich|ig|isch|bar|los|sam|haft|iert|al|ell|iv|är|frei|gemäß|ge\w+(?:t|en))$")
_INFIXED_ZU = re.compile(r"(?<=\w\w)zu(?=\w{3,}n$)")


@lru_cache(maxsize=2**16)
def word_of(token: str) -> Word:
    """A word inside a sentence, where a capital marks a noun."""
    if token in FUNCTION_WORDS:
        return FUNCTION_WORDS[token]
    written = tidy(token)
    if written.isspace():
        return STOP
    if written[0].isdigit() or written.endswith("-"):
        return Word(written, Kind.INVARIANT)
    if _POLITE.fullmatch(written):
        return word_of(written.lower())
    if written.isupper() and len(written) > 1:
        return FUNCTION_WORDS.get(written.lower()) or Word(written, Kind.NOUN, _ending(written.lower()))
    last = written.rpartition("-")[2]
    if not last[0].islower():
        return Word(written, Kind.NOUN, _ending(written.lower()))
    return FUNCTION_WORDS.get(written) or _open_class(written.lower(), last)


@lru_cache(maxsize=2**12)
def opening_word(token: str, before_noun: bool) -> Word:
    """A sentence's first word, whose capital tells nothing."""
    inside, lowered = word_of(token), word_of(token.lower())
    if token.lower() in FUNCTION_WORDS or lowered.verb in AUXILIARIES:
        return lowered
    if lowered.kind is Kind.ADJECTIVE:
        return lowered if before_noun else inside
    is_noun = (lemma(token, GERMAN) or "").istitle() or not is_word(token.lower(), GERMAN)
    return inside if is_noun and not (lowered.verb and token.endswith("t")) else lowered


def is_zu_infinitive(word: Word) -> bool:
    return word.kind is Kind.VERB and _INFIXED_ZU.sub("", word.text, count=1) == word.verb != word.text


def is_plural_verb(word: Word) -> bool:
    return word.text.endswith("n") or word.text == "sind"


def is_polite(token: str) -> bool:
    return _POLITE.fullmatch(token) is not None


def _open_class(text: str, last: str) -> Word:
    verb = _infinitive(last)
    if verb not in AUXILIARIES and (ending := _ending(last)):
        return Word(text, Kind.ADJECTIVE, ending, verb if text.endswith(("te", "ten")) or text == verb else "")
    is_participle = verb not in AUXILIARIES and _is_adjective(last)
    if verb and is_participle:
        return Word(text, Kind.ADVERB, verb=verb)
    return Word(text, Kind.VERB, verb=verb) if verb else Word(text, Kind.ADVERB)


def _ending(word: str) -> str:
    stem = adjective_stem(word)
    return word[len(stem) :] if stem != word and _is_adjective(stem) else ""


def _is_adjective(stem: str) -> bool:
    """Only an adjective has a form in -em. One that the dictionary lacks is told by its suffix or its last part."""
    if is_word(stem + "em", GERMAN) or stem in ("beid", "mehrer"):
        return True
    if is_word(stem + "end", GERMAN):
        return False
    return bool(_ADJECTIVE_STEM.search(stem)) or any(
        is_word(stem[cut:] + "em", GERMAN) for cut in range(4, len(stem) - 4) if not is_word(stem, GERMAN)
    )


def _infinitive(word: str) -> str:
    """Only a verb has a present participle."""
    for base in (lemma(word, GERMAN), word.removesuffix("t") + "en", word, _INFIXED_ZU.sub("", word, count=1)):
        if base and (base in AUXILIARIES or base == "tun" or (base[-1] == "n" and is_word(base + "d", GERMAN))):
            return base if word.endswith(("t", "n")) or base == lemma(word, GERMAN) else ""
    return ""
