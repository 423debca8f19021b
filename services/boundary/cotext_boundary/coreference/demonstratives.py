"""Demonstratives: "this plan", "these challenges", and a bare "that" which stands for what was just said."""

from collections.abc import Iterator, Sequence

from cotext_boundary.coreference.mentions import CorefMention, Reference, Referent
from cotext_boundary.syntax import ParsedWord, Sentence

_DEMONSTRATIVES = frozenset({"this", "that", "these", "those", "such"})
# With "this", these point at the speaker's time and place, not at the text.
SITUATION = frozenset(
    "year month week weekend day morning afternoon evening night time moment hour century decade spring summer fall "
    "autumn winter season country nation land world earth planet city town state room hall chamber house building "
    "congress administration government generation occasion podium monday tuesday wednesday thursday friday saturday "
    "sunday january february march april may june july august september october november december".split()
)
_SAYING = frozenset("say tell consider remember know hear imagine ask add promise note understand be".split())


def resolve_demonstratives(sentences: Sequence[Sentence], mentions: Sequence[CorefMention]) -> Iterator[Reference]:
    for number in range(1, len(sentences)):
        previous, sentence = sentences[number - 1], sentences[number]
        statement = _statement(previous, number - 1)
        if statement is None:
            continue
        nouns = [mention for mention in mentions if mention.sentence == number - 1 and not mention.is_pronoun]
        for word in sentence.words:
            if word.lower not in _DEMONSTRATIVES:
                continue
            if word.dep in {"det", "amod", "predet"} and word.head.is_noun:
                yield from _resolve_phrase(word, sentence, nouns, statement)
            elif _stands_for_statement(word, sentence):
                plurals = [noun for noun in nouns if Referent.MANY in noun.kind and word.lower in {"these", "those"}]
                yield Reference(CorefMention(number, word, [word]), plurals[-1] if plurals else statement, 0.75)
        if (cataphor := _cataphoric_this(previous)) and (announced := _statement(sentence, number)):
            yield Reference(CorefMention(number - 1, cataphor, [cataphor]), announced, 0.6)


def _statement(sentence: Sentence, number: int) -> CorefMention | None:
    return CorefMention(number, sentence.root, sentence.words) if sentence.root else None


def _resolve_phrase(
    word: ParsedWord, sentence: Sentence, nouns: list[CorefMention], statement: CorefMention
) -> Iterator[Reference]:
    noun = word.head
    if noun.index < word.index or any(other.lemma == noun.lemma for other in sentence.words[: word.index]):
        return
    phrase = CorefMention(statement.sentence + 1, noun, sentence.words[word.index : noun.index + 1])
    if repeated := [other for other in nouns if other.head.lemma == noun.lemma]:
        yield Reference(phrase, repeated[-1], 0.95)
    elif not (noun.lemma in SITUATION and word.lower in {"this", "these"}) and not _is_defined_here(noun, word):
        closest = max(nouns, key=lambda other: other.head.similarity(noun), default=None)
        is_synonym = closest is not None and closest.head.similarity(noun) > 0.5
        yield Reference(phrase, closest if closest and is_synonym else statement, 0.7 if is_synonym else 0.55)


def _is_defined_here(noun: ParsedWord, determiner: ParsedWord) -> bool:
    """Tell a phrase that needs no earlier text, like "those countries that trade with us"."""
    is_exclamation = determiner.lower == "such" and len(noun.dependents("amod", "predet")) > 1  # "such a good time"
    is_restricted = determiner.lower in {"those", "that", "such"} and bool(noun.dependents("relcl", "acl", "prep"))
    return is_exclamation or is_restricted


def _stands_for_statement(word: ParsedWord, sentence: Sentence) -> bool:
    if word.tag != "DT" or word.dependents("relcl", "acl", "prep", "amod") or word is _cataphoric_this(sentence):
        return False
    # After a whole clause of its own sentence, it stands for that clause.
    return not any(other.tag in {"VBD", "VBZ", "VBP"} and _closes_before(other, word) for other in sentence.words)


def _closes_before(verb: ParsedWord, word: ParsedWord) -> bool:
    clause = verb.head if verb.dep in {"aux", "auxpass"} else verb
    is_coordinated = any(ancestor.dep == "conj" and ancestor.head is clause for ancestor in word.ancestors())
    return verb.index < word.index and is_coordinated


def _cataphoric_this(sentence: Sentence) -> ParsedWord | None:
    """Find the "this" of "Let me say this." or "The point is this:"."""
    last = sentence.spoken[-1:]
    return next((word for word in last if word.lower == "this" and word.head.lemma in _SAYING), None)
