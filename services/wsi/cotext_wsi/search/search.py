"""One word's search through any number of corpora. Only the sample outlives the corpus that it came from."""

import random
import re
import unicodedata
import zlib
from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise

from cotext.api.envelope import Span
from cotext.api.errors import InvalidInputError
from cotext.api.wsi import DEFAULT_SAMPLE, Instance, Place, SearchedFile, UsesResponse
from cotext.language.forms import readings
from cotext.language.spelling import capitalised
from cotext.language.tags import english_name, require_language_code
from cotext.runtime.stopping import with_checkpoints
from cotext_wsi.formats.corpora import Corpus
from cotext_wsi.formats.lexelts import group_name
from cotext_wsi.search.occurrences import Occurrences
from cotext_wsi.search.parts_of_speech import Rule, Setting, is_german_noun, rule_for
from cotext_wsi.search.sampling import Sample
from cotext_wsi.search.sentences import sentence_at
from cotext_wsi.uses.detection import (
    EXCERPT_CHARACTERS,
    EXCERPTS,
    detected,
    excerpt_at,
    plainly_other,
    require_detected,
)
from cotext_wsi.uses.marks import bare_word, part_of_speech
from cotext_wsi.uses.targets import Headword

_MOST_FORMS = 200
_TELLING_CHARACTERS = 1000
_HASHED_AT_ONCE = 2**20


@dataclass(slots=True)
class _Use:
    file: int
    span: Span
    group: str | None
    place: Place = field(init=False)
    sentence: tuple[str, str, str] = field(init=False)


class Matcher:
    def __init__(self, word: str, language: str) -> None:
        headword, part = Headword(word, language), part_of_speech(word)
        self.language, self.words = language, headword.parts
        self.rule: Rule | None = None
        is_one_word = len(self.words) == 1 and not headword.is_found_by_characters
        if is_one_word and language == "de":
            [written] = self.words
            part = part or ("noun" if is_german_noun(written) else None)
            as_other = written.lower() if part else readings(written, language)[-1]
            self.words = [capitalised(written) if part == "noun" else as_other]
        if is_one_word and part:
            self.rule = rule_for(language, part)
        self.occurrences = Occurrences(headword, self.words)

    def is_use(self, text: str, span: Span) -> bool:
        if not self.occurrences.stands_alone(text, span):
            return False
        return self.rule is None or self.rule(Setting.of(text, span), self.words[0])


class Search:
    """With `compare`, each file is a group, unless its records name theirs, and `sample` counts for each group."""

    def __init__(
        self, word: str, language: str | None, *, compare: bool = False, sample: int = DEFAULT_SAMPLE, seed: int = 0
    ) -> None:
        self._word, self._compare, self._seed = unicodedata.normalize("NFC", word.strip()), compare, seed
        if not bare_word(self._word):
            raise InvalidInputError("word: it is blank. Send the word whose uses are sought.")
        self._matcher = Matcher(self._word, require_language_code(language)) if language else None
        self._sample = Sample[_Use](sample)
        self._files: list[SearchedFile] = []
        self._forms: Counter[str] = Counter()
        self._waiting: list[tuple[Corpus, list[str]]] = []

    def add(self, corpus: Corpus) -> None:
        """The first corpus that is long enough to tell it sets the language. Those before it wait."""
        excerpts = _excerpts(corpus.text, bare_word(self._word))
        if (
            not self._matcher
            and len(corpus.text) >= _TELLING_CHARACTERS
            and (language := detected(self._word, excerpts))
        ):
            self._begin(language)
        if not self._matcher:
            self._waiting.append((corpus, excerpts))
        elif found := plainly_other(self._word, excerpts, self._matcher.language):
            raise InvalidInputError(
                f"{corpus.name} is in {english_name(found)}, but the word is sought in "
                f"{english_name(self._matcher.language)}. Name the language {found}, or leave the file out.",
                code="wrong_language",
            )
        else:
            self._search(corpus, self._matcher)

    def result(self) -> UsesResponse:
        excerpts = [excerpt for _, own in self._waiting for excerpt in own]
        matcher = self._matcher or self._begin(require_detected(self._word, excerpts))
        uses = sorted(self._sample, key=lambda use: (use.file, use.span.start))
        for position, count in Counter(use.file for use in uses).items():
            self._files[position].sampled = count
        found, forms = sum(file.found for file in self._files), dict(self._forms.most_common())
        places, warnings = [use.place for use in uses], self._warnings(matcher)
        return UsesResponse(self._word, matcher.language, found, forms, self._files, _instances(uses), places, warnings)

    def _begin(self, language: str) -> Matcher:
        matcher = self._matcher = Matcher(self._word, language)
        while self._waiting:
            self._search(self._waiting.pop(0)[0], matcher)
        return matcher

    def _search(self, corpus: Corpus, matcher: Matcher) -> None:
        text, position = corpus.text, len(self._files)
        names = {file.name for file in self._files}
        name = f"{corpus.name} ({position + 1})" if corpus.name in names else corpus.name
        self._files.append(file := SearchedFile(name, found=0, sampled=0, left_out=0))
        # By the text alone, so that a file's name, encoding and turn do not change what is drawn from it.
        chance = random.Random(f"{self._seed} {_checksum(text)}")
        try:
            for span in matcher.occurrences.find(text):
                if not matcher.is_use(text, span):
                    file.left_out += 1
                    continue
                group = group_name(corpus.group_at(span.start) or name) if self._compare else None
                self._sample.offer(group, chance.random(), _Use(position, span, group))
                file.found += 1
                self._count_form(text[span.start : span.end])
        finally:  # The command goes on after a file that has too many groups.
            drawn = sorted((use for use in self._sample if use.file == position), key=lambda use: use.span.start)
            for use, place in with_checkpoints(
                zip(drawn, corpus.places_at(use.span.start for use in drawn), strict=True)
            ):
                use.place = Place(name + place.file.removeprefix(corpus.name), place.line)
                use.sentence = sentence_at(text, use.span, matcher.language)

    def _count_form(self, written: str) -> None:
        form = " ".join(re.sub(r"-\n\s*|(?<=[^\x00-\u2e7f])\n", "", written).split())
        if self._matcher and self._matcher.language != "de":
            form = form.lower()
        if form in self._forms or len(self._forms) < _MOST_FORMS:
            self._forms[form] += 1

    def _warnings(self, matcher: Matcher) -> list[str]:
        part = part_of_speech(self._word)
        if not part or matcher.rule:
            return []
        what = "A phrase is" if len(matcher.words) > 1 else f"In {english_name(matcher.language)}, this {part} is"
        return [f"{what} not told from other parts of speech, so all its forms were taken."]


def _excerpts(text: str, word: str) -> list[str]:
    """From all over the text, and around the word where it is near: a file may have parts in several languages."""
    count = min(EXCERPTS, len(text) // EXCERPT_CHARACTERS + 1)
    edges = [len(text) * part // count for part in range(count + 1)]
    near = [at for start, end in pairwise(edges) if (at := text.find(word, start, end)) >= 0]
    offsets = near if len(near) > count / 4 else [(start + end) // 2 for start, end in pairwise(edges)]
    return [excerpt_at(text, offset, count) for offset in offsets]


def _checksum(text: str) -> int:
    checksum = 0
    for start in with_checkpoints(range(0, len(text), _HASHED_AT_ONCE)):
        content = text[start : start + _HASHED_AT_ONCE].encode(errors="replace")
        checksum = zlib.crc32(content.translate(None, b" \t\n"), checksum)
    return checksum


def _instances(uses: list[_Use]) -> list[Instance]:
    """An id is `file:line`, and for a line's further uses `file:line#2`."""
    seen: Counter[str] = Counter()
    instances = []
    for use in uses:
        before, target, after = use.sentence
        seen[place := f"{use.place.file}:{use.place.line}"] += 1
        key = place if seen[place] == 1 else f"{place}#{seen[place]}"
        instances.append(Instance(key, before + target + after, len(before), len(before) + len(target), use.group))
    return instances
