"""spaCy's parser, behind a batcher."""

import unicodedata
from collections.abc import AsyncIterator, Callable, Iterable, Mapping, Sequence
from itertools import chain, compress
from typing import Any, TypeVar

import spacy
from cachetools import LRUCache
from spacy.tokens import Doc, Token

from cotext.inference.batcher import BatchPolicy
from cotext.inference.model import Model
from cotext.inference.slices import in_slices
from cotext.inference.store import StoredModel
from cotext.runtime.threads import off_loop
from cotext.settings import Settings
from cotext_boundary.parser_products import use_onnx_runtime
from cotext_boundary.syntax import ParsedWord, Sentence

Item = TypeVar("Item")

_CHARACTERS_A_TOKEN = 5
_BATCH_TOKENS = 1000
_LEMMAS_REMEMBERED = 20_000
_WARM_UP = "The committee met on Monday, and it approved the budget after a long debate."
_PLAIN_QUOTES = str.maketrans("’‘“”", "''\"\"")


class _Unparsed(str):
    """A sentence whose length, for the batcher, is about its number of tokens."""

    def __len__(self) -> int:
        return super().__len__() // _CHARACTERS_A_TOKEN + 1


class Parser(Model[_Unparsed, Sentence]):
    def _load(self, stored: StoredModel, settings: Settings) -> BatchPolicy:
        self._nlp = spacy.load(stored.path)
        use_onnx_runtime(self._nlp, stored.path)
        self._lemmatizer: Any = self._nlp.get_pipe("lemmatizer")
        self._lemmas: LRUCache[tuple[int, ...], str] = LRUCache(_LEMMAS_REMEMBERED)
        # One worker, since memory zones cannot overlap.
        return BatchPolicy(_BATCH_TOKENS, settings.queue_tokens, max_padding=None)

    def _warm_up_batch(self) -> int:
        batch = [_Unparsed(_WARM_UP)] * 32
        self._infer(batch)
        return sum(map(len, batch))

    async def parse(self, texts: Iterable[str]) -> dict[str, Sentence]:
        """Parse each distinct text once, as one sentence. Callers bound its length."""
        distinct = list(dict.fromkeys(texts))
        return dict(zip(distinct, await self._run([_Unparsed(text) for text in distinct]), strict=True))

    def slices(self, items: Sequence[Item], texts_of: Callable[[Item], Sequence[str]]) -> AsyncIterator[list[Item]]:
        """Give as many items at a time as may be held parsed: a word takes several hundred bytes."""

        def tokens(texts: Iterable[str]) -> int:
            return sum(len(_Unparsed(text)) for text in set(texts))

        total = tokens(chain.from_iterable(map(texts_of, items)))
        return in_slices(items, lambda item: tokens(texts_of(item)), total, self.seconds_per_token)

    async def select(self, texts: Mapping[Item, Sequence[str]], is_chosen: Callable[..., bool]) -> list[Item]:
        """Give the items for which `is_chosen(item, *its parsed texts)` holds."""
        chosen: list[Item] = []
        async for items in self.slices(list(texts), texts.__getitem__):
            parsed = await self.parse(text for item in items for text in texts[item])
            verdicts = await off_loop(is_chosen(item, *(parsed[text] for text in texts[item])) for item in items)
            chosen += compress(items, verdicts)
        return chosen

    def _infer(self, batch: list[_Unparsed]) -> list[Sentence]:
        texts = [str(text) for text in batch]
        # Outside a memory zone, users' words would stay in the vocabulary for good.
        with self._nlp.memory_zone():
            tokens = [
                [t for t in self._nlp.make_doc(text.translate(_PLAIN_QUOTES)) if not t.is_space] for text in texts
            ]
            docs = self._nlp.pipe(map(self._plain_doc, tokens), disable=["lemmatizer"])
            sentences = [self._sentence(*parts) for parts in zip(texts, tokens, docs, strict=True)]
        self._lemmatizer.cache.clear()
        return sentences

    def _plain_doc(self, tokens: list[Token]) -> Doc:
        """Make one sentence of the tokens, so that neither line ends nor Unicode forms change its parse."""
        words = [unicodedata.normalize("NFC", token.text) for token in tokens]
        return Doc(self._nlp.vocab, words, sent_starts=[index == 0 for index in range(len(words))])

    def _sentence(self, text: str, tokens: list[Token], doc: Doc) -> Sentence:
        lemmas = map(self._lemma, doc, map(tuple, doc.to_array(["ORTH", "POS", "MORPH"]).tolist()))
        words = list(map(self._word, doc, tokens, lemmas))
        for word, parsed in zip(words, doc, strict=True):
            word.head = words[parsed.head.i]
            if not word.is_root:
                word.head.children.append(word)
        return Sentence(text, words)

    def _word(self, token: Token, original: Token, lemma: str) -> ParsedWord:
        return ParsedWord(
            index=token.i,
            start=original.idx,
            end=original.idx + len(original),
            text=token.text,
            lower=token.lower_,
            lemma=lemma,
            pos="SYM" if not token.is_ascii and _is_emoji(token) else token.pos_,
            tag=token.tag_,
            dep=token.dep_,
            entity=token.ent_type_,
        )

    def _lemma(self, token: Token, key: tuple[int, ...]) -> str:
        if not (lemma := token.lemma_ or self._lemmas.get(key)):
            lemma = self._lemmatizer.lemmatize(token)[0]
            if token.vocab.has_vector(token.orth):  # Only the pipeline's own words are remembered.
                self._lemmas[key] = lemma
        # spaCy reads a plural in -xes as a Greek one, so that "taxes" would be a form of "taxis".
        return token.lower_[:-2] if lemma.endswith("xis") and token.lower_.endswith("xes") else lemma.lower()


def _is_emoji(token: Token) -> bool:
    # spaCy takes many an emoji for a noun, and a pronoun would then stand for it.
    kinds = set(map(unicodedata.category, token.text))
    return not kinds.isdisjoint({"So", "Cf", "Mn"}) and kinds <= {"So", "Sk", "Cf", "Mn"}
