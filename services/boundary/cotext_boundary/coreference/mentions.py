"""The expressions that refer, and what they can refer to."""

import re
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from enum import Flag, auto

from cotext_boundary.coreference.given_names import MEN, WOMEN
from cotext_boundary.coreference.places import PLACE_NOUNS, has_place_noun, is_surely_impersonal
from cotext_boundary.syntax import SUBJECTS, ParsedWord, Sentence


class Referent(Flag):
    """What a mention may refer to. Two mentions agree if their kinds overlap."""

    MAN = auto()
    WOMAN = auto()
    THING = auto()
    MANY = auto()
    PERSON = MAN | WOMAN


@dataclass(frozen=True, eq=False)
class CorefMention:
    sentence: int
    head: ParsedWord
    words: Sequence[ParsedWord]
    kind: Referent = Referent.THING

    @property
    def is_pronoun(self) -> bool:
        return self.head.lower in PRONOUNS

    @property
    def names(self) -> frozenset[str]:
        """The parts of a proper name, without its titles."""
        parts = (word.lower for word in self.words if word.pos == "PROPN" and self.head.pos == "PROPN")
        return frozenset(part for part in parts if part.rstrip(".") not in _PEOPLE)


@dataclass(frozen=True)
class Reference:
    """An expression, and the one that tells what it stands for."""

    anaphor: CorefMention
    antecedent: CorefMention
    confidence: float


# "I", "we" and "you" point outside the text, so they are not here.
PRONOUNS = {
    **dict.fromkeys(["he", "him", "his", "himself"], Referent.MAN),
    **dict.fromkeys(["she", "her", "hers", "herself"], Referent.WOMAN),
    **dict.fromkeys(["it", "its", "itself"], Referent.THING),
    **dict.fromkeys(["they", "them", "their", "theirs", "themselves"], Referent.MANY),
}

_MEN = "mr sir lord man boy father dad son brother husband uncle nephew king prince duke gentleman guy grandfather pope"
_WOMEN = (
    "mrs ms miss madam lady woman girl mother mom daughter sister wife aunt niece queen princess duchess actress "
    "grandmother widow chairwoman congresswoman spokeswoman"
)
_ROLES = (
    "dr president senator governor secretary minister mayor judge justice general speaker chairman leader doctor nurse "
    "teacher professor student child kid baby person friend neighbor parent citizen worker farmer soldier veteran "
    "officer official owner author writer artist actor singer player coach lawyer reporter candidate opponent "
    "colleague manager director engineer patient driver captain ambassador chancellor congressman representative "
    "chief boss pilot witness victim customer employee voter chef clerk priest expert hero guest visitor researcher "
    "baker banker builder miner painter dancer runner waiter editor inspector investor assistant "
    "accountant resident immigrant stranger passenger prisoner partner member founder designer"
)
_PEOPLE = {
    **dict.fromkeys(_ROLES.split(), Referent.PERSON),
    **dict.fromkeys(_MEN.split(), Referent.MAN),
    **dict.fromkeys(_WOMEN.split(), Referent.WOMAN),
}
_GROUPS = frozenset(
    "administration government congress senate committee council court company team family party army police staff "
    "crowd jury board agency industry community public band crew couple generation group".split()
)
_AGENT_NOUN = re.compile(r"\w{3,}(?:ist|ian|man)")
_ANIMALS = frozenset("dog cat horse puppy kitten".split())
_ANYONE = frozenset("someone somebody anyone anybody everyone everybody".split())
_MEASURES = frozenset({"DATE", "TIME", "PERCENT", "CARDINAL", "ORDINAL", "QUANTITY"})

_WEATHER = frozenset("rain snow hail drizzle pour thunder".split())
_AMBIENT = frozenset("time sunny cloudy windy rainy o'clock midnight noon morning".split())
_RAISING = frozenset("seem appear happen turn follow matter take occur".split())
_TOUGH = frozenset("easy hard difficult simple safe fun cheap expensive".split())
_IDIOMS = frozenset({"comes to", "goes without", "looks like"})


def find_mentions(sentence: Sentence, number: int, personal_names: Container[str] = ()) -> Iterator[CorefMention]:
    """`personal_names` are the words, in lower case, that are part of a person's name anywhere in the text."""
    for word in sentence.words:
        if word.lower in PRONOUNS and word.pos == "PRON":
            if not (word.lower == "it" and _is_dummy(word, sentence)):
                yield CorefMention(number, word, [word], PRONOUNS[word.lower])
        elif word.lower in _ANYONE:
            yield CorefMention(number, word, [word], Referent.PERSON | Referent.MANY)
        elif word.is_noun and word.dep != "compound" and word.entity not in _MEASURES:
            words = sentence.words[_leftmost(word).index : word.index + 1]
            yield CorefMention(number, word, words, _kind(word, words, personal_names))
            if (conjuncts := word.dependents("conj")) and word.dep != "conj":
                coordinated = sentence.words[words[0].index : conjuncts[-1].index + 1]
                yield CorefMention(number, word, coordinated, Referent.MANY)


def _leftmost(noun: ParsedWord) -> ParsedWord:
    parts = [child for child in noun.dependents("compound") if child.index < noun.index]
    return _leftmost(parts[0]) if parts else noun


def _kind(noun: ParsedWord, words: Sequence[ParsedWord], personal_names: Container[str]) -> Referent:
    if noun.tag == "NNS" or (noun.tag == "NNPS" and noun.entity != "PERSON"):
        return Referent.MANY | Referent.THING if noun.entity in {"GPE", "ORG"} else Referent.MANY
    if noun.lemma in _GROUPS:
        return Referent.THING | Referent.MANY
    if noun.pos != "PROPN":
        is_agent = _acts(noun) and noun.lemma not in PLACE_NOUNS
        may_be_person = _AGENT_NOUN.fullmatch(noun.lemma) or noun.lemma in _ANIMALS or is_agent
        return _PEOPLE.get(noun.lemma, Referent.THING | Referent.PERSON if may_be_person else Referent.THING)
    if has_place_noun(noun, words) and not _has_title(words):
        return Referent.THING | Referent.MANY
    titles = [_PEOPLE[title] for word in words if (title := word.lower.rstrip(".")) in _PEOPLE]
    if noun.entity == "PERSON" or titles or (not noun.entity and _gender_of_name(words) != Referent.PERSON):
        return next((title for title in titles if title != Referent.PERSON), None) or _gender_of_name(words)
    may_be_person = noun.lower in personal_names or not is_surely_impersonal(noun, words)
    return Referent.THING | Referent.MANY | Referent.PERSON if may_be_person else Referent.THING | Referent.MANY


def _has_title(words: Sequence[ParsedWord]) -> bool:
    """Tell "Senator Park" and "the State Governor" from "the Justice Department"."""
    head = words[-1]
    return head.lower in _PEOPLE or (words[0].lower.rstrip(".") in _PEOPLE and head.entity == "PERSON")


def _acts(noun: ParsedWord) -> bool:
    """A noun like "baker" or "auditor" is likely a person where it acts on something, or speaks."""
    is_agent = noun.dep == "nsubj" and bool(noun.head.dependents("dobj", "ccomp"))
    return is_agent and noun.lemma.endswith(("er", "or", "ant", "ent")) and not noun.lemma.endswith("ment")


def _gender_of_name(words: Sequence[ParsedWord]) -> Referent:
    given_name = next((word for word in words if word.entity == "PERSON"), words[0]).lower
    return Referent.WOMAN if given_name in WOMEN else Referent.MAN if given_name in MEN else Referent.PERSON


def _is_dummy(it: ParsedWord, sentence: Sentence) -> bool:
    """Tell the "it" of "it is clear that", "it rains" or "make it easy to", which stands for nothing."""
    verb = it.head
    if verb.pos in {"ADJ", "NOUN"} and verb.dep in {"ccomp", "oprd"}:
        return any(clause.pos == "VERB" for clause in verb.children) or any(
            _is_postponed_subject(clause) for clause in verb.head.children if clause is not verb
        )
    if it.dep not in SUBJECTS:
        return it.dep == "expl"
    predicates = verb.dependents("acomp", "attr", "oprd")
    if verb.lemma in _WEATHER or f"{verb.lower} {sentence.after(verb)}" in _IDIOMS:
        return True
    if any(predicate.lower in _AMBIENT or _introduces_gerund(predicate, sentence) for predicate in predicates):
        return True
    if verb.lemma in _RAISING or it.dep == "nsubjpass":
        return bool(verb.dependents("ccomp")) or (
            verb.lemma == "take" and any(map(_is_postponed_subject, verb.children))
        )
    clauses = [clause for word in [verb, *predicates] for clause in word.children if clause.index > verb.index]
    return verb.lemma in {"be", "become", "remain"} and any(map(_is_postponed_subject, clauses))


def _introduces_gerund(predicate: ParsedWord, sentence: Sentence) -> bool:
    return predicate.lower in {"use", "worth", "good"} and sentence.after(predicate).endswith("ing")


def _is_postponed_subject(clause: ParsedWord) -> bool:
    if clause.dep in {"ccomp", "csubj"}:
        return True
    is_infinitive = any(word.tag == "TO" for word in clause.dependents("aux"))
    # In "it is easy to use", "it" is the missing object.
    lacks_object = clause.head.lower in _TOUGH and not any(child.index > clause.index for child in clause.children)
    return is_infinitive and clause.dep in {"xcomp", "advcl", "relcl"} and not lacks_object
