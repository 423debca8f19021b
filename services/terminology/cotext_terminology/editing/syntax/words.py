"""The class of a German word, from the closed classes of the grammar and a dictionary of forms."""

import re
from enum import StrEnum
from functools import lru_cache

from msgspec import Struct

from cotext.language.abbreviations import abbreviations_of
from cotext.language.german.derivation import is_infinitive
from cotext.language.german.function_words import AUXILIARIES, CONJUNCTIONS, PRONOUNS, SUBORDINATORS
from cotext.language.german.phrases import CONTRACTIONS, DETERMINERS, PREPOSITIONS, adjective_stem, is_adjective
from cotext.language.lexicon import LONGEST_WORD, is_word, lemma
from cotext.language.spelling import tidy
from cotext_terminology.termbase import GERMAN


class WordClass(StrEnum):
    """One character each, so that a window's kinds are a string that can be searched."""

    NOUN = "n"
    ADJECTIVE = "a"
    """With an ending. Without one it is an adverb."""
    ADVERB = "b"
    VERB = "v"
    DETERMINER = "d"
    """Also a contraction, and a pronoun that is spelled like a determiner."""
    PREPOSITION = "p"
    PRONOUN = "o"
    CONJUNCTION = "&"
    SUBORDINATOR = "s"
    INVARIANT = "i"
    """It stands before a noun and never agrees: a number, a letter, sog., or a fragment such as Landes-."""
    COMMA = ","
    COLON = ":"
    """Or another mark that ends every clause, but not the sentence."""
    STOP = "."


# Reading a member from its enum takes several times as long.
NOUN, ADJECTIVE, ADVERB, VERB = WordClass.NOUN, WordClass.ADJECTIVE, WordClass.ADVERB, WordClass.VERB
DETERMINER, PREPOSITION, PRONOUN = WordClass.DETERMINER, WordClass.PREPOSITION, WordClass.PRONOUN
CONJUNCTION, SUBORDINATOR, INVARIANT = WordClass.CONJUNCTION, WordClass.SUBORDINATOR, WordClass.INVARIANT
COMMA, COLON, STOP = WordClass.COMMA, WordClass.COLON, WordClass.STOP
JOINS = frozenset({CONJUNCTION, COMMA})


class Word(Struct, frozen=True, gc=False):
    """`text` is in lower case, unless it is a noun's. `verb` is the infinitive, if the word can be a verb's form.

    A noun has an `ending` if it can be an adjective in a name.
    """

    text: str
    kind: WordClass
    ending: str = ""
    verb: str = ""

    @property
    def stem(self) -> str:
        return self.text.lower().removesuffix(self.ending)

    @property
    def is_plural_verb(self) -> bool:
        return self.text.endswith(("en", "ln", "rn", "tun", "sind"))

    @property
    def may_be_participle(self) -> bool:
        """One in -en, which would otherwise pass for a plural."""
        return self.kind is ADVERB and self.text.endswith("en") and self.text != self.verb

    @property
    def has_infixed_zu(self) -> bool:
        return "zu" in self.text and self.text.count("zu") > self.verb.count("zu")


POLITE = frozenset({"Sie", "Ihnen", "Ihr", "Ihre", "Ihrem", "Ihren", "Ihrer", "Ihres"})
_CLOSED_CLASSES = {
    PRONOUN: " ".join(PRONOUNS),
    CONJUNCTION: " ".join([*CONJUNCTIONS, "/", "&"]),
    SUBORDINATOR: " ".join(SUBORDINATORS),
    ADVERB: "als wie aber immer wieder ferner weiter weder entweder sicher lange gerade gerne heute selber "
    "eben oben bitte",
    INVARIANT: "zwei drei vier fünf sechs sieben acht neun zehn elf zwölf",
    COMMA: ", – —",
    COLON: "; :",
    STOP: ". ! ? | \t \n",
}
_SHORT_PREPOSITIONS = {"gem": "gemäß", "lt": "laut", "bzgl": "bezüglich", "zzgl": "zuzüglich", "inkl": "einschließlich"}
FUNCTION_WORDS = (
    {word: Word(word, kind) for kind, words in _CLOSED_CLASSES.items() for word in words.split(" ")}
    | {word: Word(word, PREPOSITION) for word in PREPOSITIONS}
    | {word: Word(word, DETERMINER) for word in (*DETERMINERS, *CONTRACTIONS)}
    | {short: Word(word, PREPOSITION) for short, word in _SHORT_PREPOSITIONS.items()}
    | {"sein": Word("sein", DETERMINER, verb="sein")}
)
_ADJECTIVE_STEM = re.compile(r"(?:nd|lich|ig|isch|bar|los|sam|haft|iert|al|ell|iv|är|frei|gemäß|ge\w{1,20}(?:t|en))$")
_INFIXED_ZU = re.compile(r"(?<=\w\w)zu(?=\w{3,20}n$)")
_SHORTEST_PART = 4


@lru_cache(maxsize=2**16)
def word_of(token: str) -> Word:
    """A word inside a sentence, where a capital marks a noun."""
    written = tidy(token) or token
    lowered, last = written.lower(), written.rpartition("-")[2]
    if lowered in FUNCTION_WORDS and (written == lowered or written.isupper() or not _is_noun(written)):
        return FUNCTION_WORDS[lowered]
    if written == "%":
        return Word("Prozent", NOUN)
    if written[0].isdigit() or not last or len(written) > LONGEST_WORD:
        return Word(written, INVARIANT)
    if last[0].islower() or written.startswith(("Letztere", "Erstere")):
        abbreviations = abbreviations_of(GERMAN)
        is_short = len(written) == 1 or written in abbreviations.leading or written in abbreviations.general
        return Word(written, INVARIANT) if is_short else _open_class(lowered, last.lower())
    stem = adjective_stem(lowered)
    return Word(written, NOUN, lowered[len(stem) :] if is_adjective(stem) else "")


@lru_cache(maxsize=2**14)
def opening_word(token: str, following: Word) -> Word:
    """A sentence's first word, whose capital tells nothing."""
    lowered = word_of(token.lower())
    if token.lower() in FUNCTION_WORDS or lowered.verb in AUXILIARIES:
        return lowered
    if lowered.kind is ADJECTIVE and following.kind in (NOUN, ADJECTIVE):
        return lowered
    has_subject = following.kind in (PRONOUN, DETERMINER) and following.text not in ("des", "eines", *CONTRACTIONS)
    may_be_genitive = following.text in ("der", "einer") and token.endswith("n")  # Bestehen der Prüfung
    if lowered.verb and has_subject and not may_be_genitive and not is_word(token + "en", GERMAN):
        return Word(lowered.text, VERB, verb=lowered.verb)
    is_other = lowered.kind is not ADJECTIVE and is_word(token.lower(), GERMAN) and not _is_noun(token)
    return lowered if is_other else word_of(token)


def _is_noun(capitalised: str) -> bool:
    """Kraft and Mittels are nouns too. A capital on any other function word opens a sentence or a heading."""
    kind = FUNCTION_WORDS[capitalised.lower()].kind if capitalised.lower() in FUNCTION_WORDS else NOUN
    could_be = (
        kind is NOUN
        or capitalised == "Bitte"
        or (kind in (PREPOSITION, SUBORDINATOR) and (len(capitalised) > 3 or capitalised == "Ehe"))
    )
    return could_be and (lemma(capitalised, GERMAN) or "").istitle()


def _open_class(text: str, last: str) -> Word:
    """`last` is what follows the word's last hyphen."""
    verb, stem = _infinitive(last), adjective_stem(last)
    if (verb in AUXILIARIES and not stem.endswith("end")) or (verb and last.endswith("ies")):  # wies, pries
        return Word(text, VERB, verb=verb)
    if stem != last and not last.endswith("einander") and (_may_be_adjective(stem) or lemma(last, GERMAN) == stem):
        return Word(text, ADJECTIVE, last[len(stem) :], verb if text.endswith(("te", "ten")) or text == verb else "")
    if last.endswith("end") and _may_be_adjective(last):
        return Word(text, ADVERB)
    return Word(text, VERB if verb and not _may_be_adjective(last) else ADVERB, verb=verb)


def _may_be_adjective(stem: str) -> bool:
    """One that the dictionary lacks is told by its suffix or its last part, unless it is a verb's stem."""
    if is_adjective(stem) or is_word(stem + "es", GERMAN) or stem in ("beid", "mehrer"):
        return True
    if is_word(stem + "end", GERMAN):
        return False
    cuts = [] if is_word(stem, GERMAN) else [*range(_SHORTEST_PART, len(stem) - _SHORTEST_PART)]
    cuts += [len("un")] if stem.startswith("un") else []
    return bool(_ADJECTIVE_STEM.search(stem)) or any(is_adjective(stem[cut:]) for cut in cuts)


def _infinitive(word: str) -> str:
    """The dictionary lacks most forms with zu, and old ones such as muß."""
    guesses = [_INFIXED_ZU.sub("", word, count=1)] if _INFIXED_ZU.search(word) else []
    guesses.append(lemma(word.replace("ß", "ss"), GERMAN) or lemma(word, GERMAN) or word)
    if word.endswith("t"):
        guesses += [word[:-1] + "en", word[:-1] + "n"]
    return next(filter(is_infinitive, guesses), "")
