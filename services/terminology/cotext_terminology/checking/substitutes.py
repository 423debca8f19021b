"""What a translation has in the place of an Italian term for which it has no German one."""

import re
from itertools import product, starmap

import numpy as np

from cotext.api.terminology import Verdict
from cotext.language.spelling import fold, without_umlauts
from cotext_terminology.checking.findings import Assessment
from cotext_terminology.checking.mentions import SourceTerm
from cotext_terminology.checking.paired_sentences import PairedSentence, Pairing
from cotext_terminology.checking.requirements import wanted_for
from cotext_terminology.checking.termhood import Termhood, are_namesakes
from cotext_terminology.checking.verdicts import valid_entries
from cotext_terminology.checking.word_alignment import WordAlignment
from cotext_terminology.matching.german import German
from cotext_terminology.matching.italian import Italian
from cotext_terminology.matching.matches import Match
from cotext_terminology.termbase import ITALIAN

LEAST_SIMILARITY = 0.25
MOST_WORDS_AWAY = 4
_PRONOUN = re.compile(
    r"e[rs]|sie|ih[mn]|ihnen|(?:sein|ihr)(?:e[mnrs]?)?|dies(?:e[mnrs]?)|dessen|deren|(?:dar?|hier)\w{2,5}"
)
_ENDING = re.compile("(?:innen|in|e?[nrs]|e)$")


def may_have_substitutes(sentence: PairedSentence) -> bool:
    """Whether it is worth aligning the words: a term is repeated, or the German has one that the source lacks."""
    return any(
        mention.termhood >= Termhood.LIKELY
        and (is_repeated(sentence, mention) or sentence.spare_terms or _has_antecedent(sentence, mention))
        for mention in sentence.unrendered
    )


def is_repeated(sentence: PairedSentence, mention: SourceTerm) -> bool:
    """Whether the sentence has a term for another mention of this concept."""
    return any(concept.id in sentence.rendered for concept in mention.meant)


def _has_antecedent(sentence: PairedSentence, mention: SourceTerm) -> bool:
    return any(concept.id in sentence.antecedents for concept in mention.meant)


class Substitutes:
    def __init__(self, sentence: PairedSentence, words: WordAlignment) -> None:
        self._sentence, self._words = sentence, words
        self._spare = {index: match for match in sentence.spare_terms for index in sentence.german_words(match)}
        terms = [
            (sentence.italian_words(each.mention), sentence.german_words(each.match)) for each in sentence.pairings
        ]
        self._in_terms = {column for _, german in terms for column in german}
        self._links = {row: column for row, column in words.links.items() if column not in self._in_terms}
        self._links |= {row: german[-1] for italian, german in terms for row in italian}

    def confusion(self, mention: SourceTerm) -> Pairing | None:
        """The term of another concept, as Landesregierung is in the place of Consiglio provinciale."""
        noun = self.noun(mention)
        match = None if noun is None else self._spare.get(noun)
        if noun is None or match is None or self._sentence.has_short_form_for(match) or self._is_akin(noun, mention):
            return None
        if _is_namesake(mention, match):
            return None
        assessment = Assessment(Verdict.WRONG_SENSE, valid_entries(match)[0], mention.meant, is_another_term=True)
        return Pairing(mention, match, assessment, is_sure=mention.termhood is Termhood.CERTAIN)

    def refers_back(self, mention: SourceTerm) -> bool:
        """Whether a short form or a pronoun stands for an earlier term, or within the sentence an ellipsis."""
        in_sentence = is_repeated(self._sentence, mention)
        if not in_sentence and not _has_antecedent(self._sentence, mention):
            return False
        noun = self.noun(mention)
        if noun is not None:
            return self._is_akin(noun, mention)
        return in_sentence or any(_PRONOUN.fullmatch(self._sentence.german.word(each)) for each in self._place(mention))

    def noun(self, mention: SourceTerm) -> int | None:
        """The noun in a mention's place that is most like it, unless that is more like another word with no link."""
        italian, german, own = self._sentence.italian, self._sentence.german, self._sentence.italian_words(mention)
        rows = [
            row
            for row in range(len(italian.words))
            if (row in own or row not in self._links) and italian.word(row) not in Italian.function_words
        ]
        nouns = [
            column
            for column in self._place(mention)
            if german.words[column][0].isupper()
            and fold(german.words[column]) not in German.function_words
            and not _PRONOUN.fullmatch(german.word(column))
        ]
        own_rows = [row for row in rows if row in own]
        if not own_rows:
            return None
        similarities = self._words.similarities
        likeness = similarities[own_rows].mean(axis=0)
        closest = (column for column in nouns if rows[int(np.argmax(similarities[rows, column]))] in own)
        noun = max(closest, key=lambda column: likeness[column], default=None)
        return noun if noun is not None and likeness[noun] >= LEAST_SIMILARITY else None

    def _place(self, mention: SourceTerm) -> list[int]:
        """The German words with no other link, near those that translate the mention's neighbours."""
        own, length = self._sentence.italian_words(mention), len(self._sentence.german.words)
        before = max((row for row in self._links if row < own.start), default=None)
        after = min((row for row in self._links if row >= own.stop), default=None)
        anchors = (-1 if before is None else self._links[before], length if after is None else self._links[after])
        linked = self._in_terms | {column for row, column in self._links.items() if row not in own}
        near = (column for column in range(length) if any(abs(column - each) <= MOST_WORDS_AWAY for each in anchors))
        return [column for column in near if column not in linked]

    def _is_akin(self, noun: int, mention: SourceTerm) -> bool:
        """Whether a noun is a short form of a right term, or a compound that holds one."""
        word = _stem(self._sentence.german.words[noun])
        terms = [term.text for terms in wanted_for(mention) for term in terms]
        return any(_stem(term) in word or any(_stem(part).endswith(word) for part in term.split()) for term in terms)


def _is_namesake(mention: SourceTerm, match: Match) -> bool:
    own = [entry.term for entry in mention.match.entries] if mention.match else []
    others = (term for concept, _ in valid_entries(match) for term in concept.terms_in(ITALIAN))
    return any(starmap(are_namesakes, product(own, others)))


def _stem(word: str) -> str:
    return _ENDING.sub("", without_umlauts(fold(word)))
