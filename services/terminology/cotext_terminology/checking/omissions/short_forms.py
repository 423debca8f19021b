"""An abbreviation in the place of a term, or the long form in the place of an abbreviation."""

from collections.abc import Iterator
from itertools import filterfalse

from cotext.language.lexicon import is_ordinary_word
from cotext.language.spelling import letters
from cotext_terminology.checking.omissions.contexts import OmissionContext
from cotext_terminology.checking.source.acronyms import may_stand_for
from cotext_terminology.matching.abbreviations import LONGEST_ACRONYM, SHORTEST_ACRONYM, is_abbreviation
from cotext_terminology.matching.long_forms import abbreviates
from cotext_terminology.matching.tokens import Tokens
from cotext_terminology.termbase import GERMAN


def has_other_form(context: OmissionContext) -> bool:
    """Whether the German has the abbreviation of a wanted term, or spells out a wanted abbreviation."""
    for term in context.terms:
        if is_abbreviation(term):
            if _is_spelled_out(letters(term.text), context):
                return True
        elif any(abbreviates(short, Tokens(term.text).words) for short in _abbreviations(context)):
            return True
    return _renders_other_reading(context)


def _abbreviations(context: OmissionContext) -> Iterator[str]:
    """Those that the termbase knows are other terms."""
    german = context.sentence.german
    for index in filterfalse(context.is_in_term, context.spare_words):
        short = letters(german.words[index].split("-")[0] if ".-" not in german.words[index] else german.words[index])
        is_dotted = german.gaps[index + 1].startswith(".") and not is_ordinary_word(short, GERMAN)
        if 1 < len(short) <= LONGEST_ACRONYM and short[0].isupper() and (is_dotted or not short.istitle()):
            yield short


def _is_spelled_out(short: str, context: OmissionContext) -> bool:
    german = context.sentence.german
    starts = (index for index in context.spare_words if german.word(index)[0] == short[:1].lower())
    return len(short) >= SHORTEST_ACRONYM and any(
        abbreviates(short, german.words[start : last + 1])
        for start in starts
        for last in context.spare_words
        if start <= last < start + 2 * len(short) and german.words[last][0].isupper()
    )


def _renders_other_reading(context: OmissionContext) -> bool:
    match = context.mention.match
    return match is not None and any(may_stand_for(match.entries[0].term, each) for each in context.rendered_concepts)
