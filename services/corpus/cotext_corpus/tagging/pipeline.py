"""Parts of speech from a spaCy pipeline that the user names."""

import threading
from collections.abc import Sequence
from pathlib import Path

from cotext.api.envelope import ModelInfo
from cotext.api.errors import SetupError


class PipelineTagger:
    def __init__(self, name: str) -> None:
        setting = f"COTEXT_CORPUS_TAGGER={name}"
        try:
            import spacy

            self._nlp = spacy.load(str(Path(name).expanduser()), exclude=["parser", "ner", "lemmatizer"])
        except (ImportError, OSError, ValueError) as error:
            raise SetupError(
                f"{setting} is neither a folder from `cotext train corpus` nor a spaCy pipeline that loads here. "
                "For the latter, run: pip install spacy && spacy download es_core_news_md"
            ) from error
        self._lock = threading.Lock()
        if self._nlp.lang not in ("es", "xx") or self.tag(["la", "casa"])[1] == ["X"]:
            raise SetupError(f"{setting} does not tag Spanish parts of speech. Name one such as es_core_news_md.")
        self.info = ModelInfo((f"{self._nlp.lang}_{self._nlp.meta['name']}",), (self._nlp.meta["version"],))

    def tag(self, tokens: Sequence[str]) -> list[list[str]]:
        from spacy.tokens import Doc

        # The zone keeps users' words out of the vocabulary, and two threads cannot share one.
        with self._lock, self._nlp.memory_zone():
            return [[token.pos_ or "X"] for token in self._nlp(Doc(self._nlp.vocab, words=list(tokens)))]
