"""Italian nouns that the termbase lacks. Only the aligner's dictionary says what may translate them."""

from cotext.language.italian import PREPOSITIONS, is_determiner
from cotext_terminology.alignment.dictionary import source_stems
from cotext_terminology.checking.pairing.paired_sentences import PairedSentence
from cotext_terminology.termbase import GERMAN, ITALIAN


def unlisted_nouns(sentence: PairedSentence) -> dict[int, set[int]]:
    """Each content word after an article or a preposition, with the German nouns that may translate it."""
    italian, words = sentence.italian, enumerate(sentence.german.words)
    german = {column: source_stems(word, GERMAN, ITALIAN) for column, word in words if word[0].isupper()}
    return {
        row: {column for column, sources in german.items() if stems & sources}
        for row in unlisted_words(sentence)
        if is_determiner(before := italian.word_before(row)) or before in PREPOSITIONS
        if italian.words[row].isalpha() and (stems := source_stems(italian.words[row], ITALIAN, ITALIAN))
    }


def unlisted_words(sentence: PairedSentence) -> list[int]:
    """The Italian words that belong to no mention."""
    listed = {row for mention in sentence.mentions for row in sentence.italian_words(mention)}
    return [row for row in range(len(sentence.italian.words)) if row not in listed]
