"""The public data as examples, and the words that no probe may see."""

import random
import zlib
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from pathlib import Path

from cotext.api.concreteness import TargetItem
from cotext.files.inputs import InputFile
from cotext.files.tables import read_tables
from cotext.language.forms import is_form_of
from cotext.language.lexicon import lemmatize
from cotext_concreteness.evaluation.examples import RatedExample, from_items
from cotext_concreteness.formats.items import read_items
from cotext_concreteness.training.norms import WordNorm, read_glasgow
from cotext_concreteness.training.wordnet import NOUN, VERB, Synset, WordNet
from cotext_concreteness.words import contexts
from cotext_concreteness.words.contexts import WordContext
from cotext_concreteness.words.function_words import content_words
from cotext_concreteness.words.targets import locate
from cotext_concreteness.words.tokens import Token, tokenize

_SENSE_PAIRS = Path(__file__).with_name("sense_pairs.tsv")
_PHYSICAL_ENTITY = "physical entity"
_BEFORE_NOUNS = {"the", "of", "his", "her", "with", "in"}
_TEMPLATE_TOKENS = range(6, 15)
_TEMPLATES_TO_CHOOSE_FROM = 3
_MODIFIERS_ONE_IN = 8

_english_lemma = cache(lambda form: lemmatize(form, "en"))


class Sources:
    def __init__(self, folder: Path, wordnet: Path) -> None:
        self.folder = folder
        self.trial = read_trial(folder)
        self.glasgow = read_glasgow(self.folder)
        self.wordnet = WordNet(wordnet)
        self.sense_pairs = list(read_sense_pairs())
        # Half of the words whose senses were rated, and a tenth of the rest, are kept for measuring.
        drawn = {norm.word for norm in self.glasgow if _one_in(2 if norm.cue else 10, norm.word)}
        self._held_out = drawn | {example.lemma for example in self.trial + self.sense_pairs}

    def is_held_out(self, word: str) -> bool:
        return word in self._held_out or _english_lemma(word) in self._held_out

    def sense_examples(self, ratings: Mapping[Synset, float]) -> Iterator[RatedExample]:
        """Give WordNet's sentences, each rated as its sense. Of those for adjectives and adverbs, a sample will do."""
        for synset, rating in ratings.items():
            sentences = (s for s in synset.examples if synset.pos in (NOUN, VERB) or _one_in(_MODIFIERS_ONE_IN, s))
            yield from in_sentences(sentences, synset.lemmas, synset.pos, rating)

    def misplaced(self, *, held_out: bool) -> list[RatedExample]:
        """Put nouns that are plainly concrete or abstract into WordNet's sentences, in the place of unlike nouns."""
        nouns = {
            norm.word: norm.rating
            for norm in self.glasgow
            if not norm.cue and self.is_held_out(norm.word) == held_out and self._is_plain_noun(norm.word)
        }
        templates, chance = list(self._templates()), random.Random(0)
        examples = []
        for noun, rating in nouns.items():
            choices = chance.sample(templates, _TEMPLATES_TO_CHOOSE_FROM)
            tokens, at, _ = max(choices, key=lambda template: abs(template[2] - rating))
            tokens = [*tokens[:at], tokens[at]._replace(form=noun), *tokens[at + 1 :]]
            examples.append(
                RatedExample("en", WordContext(tokens, [at], content_words(tokens, "en")), noun, "N", rating)
            )
        return examples

    def anchors(self) -> list[RatedExample]:
        """Give the examples that teach a calibration not to rate a word by its neighbours alone."""
        # People who rate words in sentences go further down the scale than Glasgow's raters do.
        return [each._replace(rating=4 + 1.1 * (each.rating - 4.3)) for each in self.misplaced(held_out=False)]

    def _is_plain_noun(self, word: str) -> bool:
        senses = self.wordnet.senses.get(word, {})
        [physical] = self.wordnet.senses[_PHYSICAL_ENTITY]
        kinds = {(synset.pos, physical.key in self.wordnet.ancestry(synset)) for synset in senses}
        return kinds in ({(NOUN, True)}, {(NOUN, False)})

    def _templates(self) -> Iterator[tuple[list[Token], int, float]]:
        """Find sentences with a noun to replace: their tokens, its position and its rating."""
        ratings = {norm.word: norm.rating for norm in self.glasgow if not norm.cue and not self.is_held_out(norm.word)}
        nouns = {word for word in ratings if self.wordnet.likeliest_pos(word) == NOUN}
        synsets = (synset for synset in self.wordnet.synsets.values() if synset.pos in (NOUN, VERB))
        for tokens in (list(tokenize(sentence)) for synset in synsets for sentence in synset.examples):
            for at in range(1, len(tokens)) if len(tokens) in _TEMPLATE_TOKENS else ():
                if tokens[at].form in nouns and tokens[at - 1].form in _BEFORE_NOUNS:
                    yield tokens, at, ratings[tokens[at].form]


def read_trial(folder: Path) -> list[RatedExample]:
    examples = []
    for language in ("en", "it"):
        file = folder / f"CONcreTEXT_trial_{language.upper()}.tsv"
        examples += from_items(read_items(InputFile.read(file), rated=True), language)
    return examples


def as_shown(norm: WordNorm, language: str) -> RatedExample:
    """Give a norm's word as its raters saw it: alone, or before the cue to its sense."""
    tokens = list(tokenize(f"{norm.word} {norm.cue}"))
    targets = [at for at, token in enumerate(tokens) if token.is_word and token.start < len(norm.word)]
    return RatedExample(
        language, WordContext(tokens, targets, content_words(tokens, language)), norm.word, "", norm.rating
    )


def in_sentences(sentences: Iterable[str], lemmas: Iterable[str], pos: str, rating: float) -> Iterator[RatedExample]:
    """Give an example for each English sentence that has a form of one of `lemmas`."""
    words = [lemma.lower() for lemma in lemmas if lemma.isalpha()]
    for sentence in sentences:
        tokens = list(tokenize(sentence))
        content = content_words(tokens, "en")
        uses = ((at, word) for at in content for word in words if _inflects(tokens[at].form, word))
        if use := next(uses, None):
            yield RatedExample("en", WordContext(tokens, [use[0]], content), use[1], pos.upper(), rating)


def read_sense_pairs() -> Iterator[RatedExample]:
    """Give the model-labelled pairs of a concrete and an abstract use. Their ratings mean nothing but that order."""
    [table] = read_tables(InputFile.read(_SENSE_PAIRS), lambda cells: "lemma" in cells)
    for language, lemma, concrete, abstract in (row.cells for row in table.rows):
        for text, rating in ((concrete, 7), (abstract, 1)):
            span = locate(TargetItem(text, target=lemma), language)
            yield RatedExample(language, contexts.around(text, span, language), lemma, "", rating)


def _inflects(form: str, lemma: str) -> bool:
    return _english_lemma(form) == lemma or (form[0] == lemma[0] and is_form_of(form, lemma, "en"))


def _one_in(count: int, text: str) -> bool:
    return zlib.crc32(text.encode()) % count == 0
