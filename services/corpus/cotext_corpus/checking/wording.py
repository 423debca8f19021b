"""The problems that show in a context's words."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from cotext.api.corpus import ContextProblem
from cotext.language.detection import other_language
from cotext.language.lexicon import frequencies, is_word, lemma
from cotext.language.sentences import split_sentences
from cotext.language.spanish.spelling import unaccented
from cotext.language.tags import NAMES
from cotext_corpus.spanish.words import STOP_WORDS, WORD, count_words, lowered, words_of

FEWEST_WORDS = 6
FEWEST_CONTENT_WORDS = 3
# One word changed in a sentence of eight leaves five of its seven pairs.
_REPEATED_PAIRS = 0.7
_REPEATED_WORDS = 0.85
_VAGUE = frozenset("cosa pasar ocurrir suceder hacer poder claro pues bueno vez".split())
_FEWEST_UNKNOWN_WORDS = 3
_UNKNOWN_SHARE = 0.4
# Multilingual models slip a Chinese or Russian word into a Spanish sentence. A lone "π" is no such word.
_OTHER_SCRIPT = re.compile(r"[^\W\d_\x00-\u036f\u1e00-\u1eff\ufb00-\ufb06]{2}")
_SLOT = r"(?:nombre|apellidos?|ciudad|lugar|país|fecha|hora|número|empresa|persona|name|city|place|date)"
_PLACEHOLDER = re.compile(
    r"\[(?!sic\]|\d+\]|\.{3}\]|…\])[^\[\]]{0,80}\]|\{{1,2}[^{}]{0,80}\}{1,2}|(?<!<)<[^\W\d][^<>]{0,60}>|_{3,}"
    rf"|\((?i:(?:insert|introdu[cz]|añad|complet|indi[cq])\w+ [^()]{{1,60}}"
    rf"|(?:[ts]u )?{_SLOT}(?: del? [^()]{{1,40}})?)\)"
    # "El XXX Congreso" has a Roman numeral.
    r"|(?<!siglo )\b(?!XXX [A-ZÁÉÍÓÚÑ])[Xx]{3,}\b|\b(?:19|20)XX\b|\*{3,}"
    r"|\b[A-ZÁÉÍÓÚÑ]{2,20}(?:_[A-ZÁÉÍÓÚÑ\d]{1,20})+\b|\bNOMBRE\b|(?i:\blorem ipsum\b)"
)
_REFUSAL = re.compile(
    # A story may speak of "temas como inteligencia artificial".
    r"(?:\bsoy|(?:^|[.!,] |\bpero )como) (?:solo )?(?:una? )?"
    r"(?:modelo de (?:lenguaje|ia)|inteligencia artificial(?! [yo] (?!no\b))|ia,|asistente de ia)"
    r"|^no estoy programad[oa] para\b"
    r"|^(?:(?:lo siento|lo lamento|lamentablemente|disculpa)\W{1,3}(?:pero )?)?no (?:puedo|soy capaz de|me es posible) "
    r"(?:ayudar|generar|cumplir|crear|escribir|proporcionar|responder|continuar)\w*[^.]{0,40}"
    r"(?:solicitud|petición|contexto|contenido|con eso(?:[.!]|$|,? (?:ya que|porque|pero)))"
    r"|^(?:i['’]m sorry|sorry)\W{1,3}(?:but )?i can|^i can(?:no|['’])t (?:help|assist)|\bas an ai\b",
    re.I,
)


def wording_problems(sentence: str, context: str, max_words: int) -> Iterator[ContextProblem]:
    if _REFUSAL.search(context):
        yield ContextProblem("refusal", "The model declined, and wrote no context.")
        return
    words = count_words(context)
    if words > max_words:
        yield ContextProblem("too_long", f"The context has {words:,} words, and may have {max_words}.")
    if _repeats(_plain(sentence), _plain(context)):
        yield ContextProblem("repeats_sentence", "The context repeats the sentence.")
    if gap := _PLACEHOLDER.search(context):
        yield ContextProblem("placeholder", f'The context has the placeholder "{gap[0]}".', *gap.span())
    for span in split_sentences(context, "es"):
        if language := _foreign_language(context[span.start : span.end]):
            message = f"The context has a sentence in {language}, and must be in Spanish."
            yield ContextProblem("wrong_language", message, span.start, span.end)
            return
    if words < min(FEWEST_WORDS, max_words) or len(content_words(context)) < min(FEWEST_CONTENT_WORDS, max_words):
        needs = f"{FEWEST_WORDS} words, with {FEWEST_CONTENT_WORDS} different ones that carry meaning"
        yield ContextProblem("too_short", f"The context says too little. It needs at least {needs}.")


def content_words(text: str) -> set[str]:
    return {lemma(word, "es") or word for word in words_of(text) if word not in STOP_WORDS} - _VAGUE


def _foreign_language(sentence: str) -> str | None:
    """What a message calls the language of a sentence that is not in Spanish."""
    if code := other_language(sentence, "es"):
        return NAMES[code]
    if _OTHER_SCRIPT.search(sentence):
        return "another script"
    words = [lowered(word) for word in WORD.findall(sentence) if word.isalpha() and not word.istitle()]
    unknown = sum(word not in frequencies("es") and not is_word(word, "es") for word in words)
    return "an unknown language" if unknown >= max(_FEWEST_UNKNOWN_WORDS, _UNKNOWN_SHARE * len(words)) else None


def _plain(text: str) -> list[str]:
    return [unaccented(word) for word in words_of(text)]


def _repeats(sentence: list[str], context: list[str]) -> bool:
    """Whether a stretch of the context has most of the sentence's pairs of words, or its words in another order."""
    if len(sentence) < 4:
        return f" {' '.join(sentence)} " in f" {' '.join(context)} "
    pairs = [" ".join(pair) for pair in pairwise(sentence)], [" ".join(pair) for pair in pairwise(context)]
    return _share(*pairs, slack=4) >= _REPEATED_PAIRS or _share(sentence, context, slack=1) >= _REPEATED_WORDS


def _share(wanted: list[str], row: list[str], slack: int) -> float:
    """The greatest share of `wanted` in a stretch of `row` that is longer by `slack`."""
    missing, width = Counter(wanted), len(wanted) + slack
    found = most = 0
    for i, entering in enumerate(row):
        if i >= width:
            missing[row[i - width]] += 1
            found -= missing[row[i - width]] > 0
        found += missing[entering] > 0
        missing[entering] -= 1
        most = max(most, found)
    return most / len(wanted)
