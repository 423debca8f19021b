"""spaCy's parser, behind a batcher."""

import asyncio
import unicodedata
from collections.abc import Sequence
from typing import Self

import spacy
from spacy.tokens import Doc, Token

from cotext.inference.batcher import Batcher, Policy
from cotext.inference.pace import idle_seconds
from cotext.inference.store import ModelSpec, ModelStore
from cotext.runtime.health import announce
from cotext.settings import Settings
from cotext_boundary.syntax import Sentence, Word

_CHARACTERS_A_TOKEN = 5
_BATCH_TOKENS = 1000
_WARM_UP = "The committee met on Monday, and it approved the budget after a long debate."
_PLAIN_QUOTES = str.maketrans("’‘“”", "''\"\"")


class _Unparsed(str):
    """A sentence whose length, for the batcher, is about its number of tokens."""

    def __len__(self) -> int:
        return super().__len__() // _CHARACTERS_A_TOKEN + 1


class Parser:
    def __init__(self, spec: ModelSpec, settings: Settings) -> None:
        stored = ModelStore(settings.models_dir).open(spec)
        self.info = stored.info
        self._nlp = spacy.load(stored.path)
        # One worker, since memory zones cannot overlap. spaCy doesn't pad.
        policy = Policy(_BATCH_TOKENS, settings.queue_tokens, settings.queue_seconds, max_padding=1)
        self._batcher = Batcher(self.info.names[0], self._parse, policy)

    async def __aenter__(self) -> Self:
        sentences = [_Unparsed(_WARM_UP)] * 32
        seconds = await asyncio.to_thread(idle_seconds, lambda: self._parse(sentences))
        self._batcher.seconds_per_token = seconds / sum(map(len, sentences))
        await self._batcher.__aenter__()
        announce(self.info)
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._batcher.__aexit__()

    async def parse(self, texts: Sequence[str]) -> list[Sentence]:
        """Parse each text as one sentence. Callers bound its length."""
        return await self._batcher.run([_Unparsed(text) for text in texts])

    def _parse(self, batch: list[_Unparsed]) -> list[Sentence]:
        texts = [str(text) for text in batch]
        # Outside a memory zone, users' words would stay in the vocabulary for good.
        with self._nlp.memory_zone():
            tokens = [
                [t for t in self._nlp.make_doc(text.translate(_PLAIN_QUOTES)) if not t.is_space] for text in texts
            ]
            docs = self._nlp.pipe(map(self._plain_doc, tokens))
            sentences = [self._sentence(*parts) for parts in zip(texts, tokens, docs, strict=True)]
        self._nlp.get_pipe("lemmatizer").cache.clear()  # type: ignore[attr-defined]
        return sentences

    def _plain_doc(self, tokens: list[Token]) -> Doc:
        """Make one sentence of the tokens, so that neither line ends nor Unicode forms change its parse."""
        words = [unicodedata.normalize("NFC", token.text) for token in tokens]
        return Doc(self._nlp.vocab, words, sent_starts=[index == 0 for index in range(len(words))])

    def _sentence(self, text: str, tokens: list[Token], doc: Doc) -> Sentence:
        words = [self._word(parsed, original) for parsed, original in zip(doc, tokens, strict=True)]
        for word, parsed in zip(words, doc, strict=True):
            word.head = words[parsed.head.i]
            if not word.is_root:
                word.head.children.append(word)
        return Sentence(text, words)

    def _word(self, token: Token, original: Token) -> Word:
        return Word(
            index=token.i,
            start=original.idx,
            end=original.idx + len(original),
            text=token.text,
            lower=token.lower_,
            lemma=_lemma(token),
            pos="SYM" if _is_picture(token) else token.pos_,
            tag=token.tag_,
            dep=token.dep_,
            entity=token.ent_type_,
        )


def _is_picture(token: Token) -> bool:
    # spaCy takes many an emoji for a noun, and a pronoun would then stand for it.
    kinds = set(map(unicodedata.category, token.text))
    return not kinds.isdisjoint({"So", "Cf", "Mn"}) and kinds <= {"So", "Sk", "Cf", "Mn"}


def _lemma(token: Token) -> str:
    # spaCy reads a plural in -xes as a Greek one, so that "taxes" would be a form of "taxis".
    is_misread = token.lower_.endswith("xes") and token.lemma_.endswith("xis")
    return token.lower_[:-2] if is_misread else token.lemma_.lower()
