"""The part that a term plays in its clause, told by case in German, and by position and prepositions in Italian.

A passive is read as its active: the agent is the subject, and the grammatical subject is the object.
"""

import re
from enum import Flag, auto
from functools import reduce
from operator import or_
from typing import NamedTuple

from cotext.language import italian
from cotext.language.german import function_words
from cotext.language.german.phrases import Case
from cotext.language.italian import OTHER_PREPOSITIONS, SUBORDINATORS, WORDS_BEFORE_BARE_NOUN, is_determiner
from cotext_terminology.alignment.words import SentenceTokens
from cotext_terminology.editing.syntax.term_syntax import TermSyntax


class Role(Flag):
    """Where the grammar leaves several open, a term has them all."""

    SUBJECT = auto()
    OBJECT = auto()
    DATIVE = auto()
    PREPOSITIONAL = auto()
    ORIGIN = auto()
    COMITATIVE = auto()
    """With "con" or "mit". It can trade places with the subject, and the meaning stays."""
    GENITIVE = auto()


COMPLEMENT = Role.OBJECT | Role.DATIVE | Role.PREPOSITIONAL
"""Which of these a verb takes differs between the languages."""
SUBJECT_OR_OBJECT = Role.SUBJECT | Role.OBJECT
AGENT = Role.SUBJECT | Role.ORIGIN

_ITALIAN_PASSIVE = re.compile(
    r"\b(?:è|sono|sia|siano|sarà|saranno|era|erano|fu|furono|essere|viene|vengono|venga|vengano|verrà|verranno|venire"
    r"|va|vanno)\s+(?:\w+\s+){0,2}?\w{2,}[ts][oaie]\b(?!\s+(?:a|ad|di)\s+\w+re\b)|\bsi\s"
)
_PARTICIPLE = re.compile(r"(?:\w{2,}[aiu]t|vist)[oaie]")
_SEIN_WITH_AGENT = re.compile(r"\b(?:ist|sind) .*\bvo[nm] ")  # Die Kosten sind vom Mieter zu tragen.
_CLAUSE_MARKS = frozenset(",;!?¶")
CONJUNCTIONS = italian.CONJUNCTIONS | function_words.CONJUNCTIONS
_LONGEST_ABBREVIATION = 4
_ITALIAN_COPULAS = frozenset({"è", "sono", "sia", "siano", "essere"})
_ROLE_OF_CASE = {
    Case.NOMINATIVE: Role.SUBJECT,
    Case.ACCUSATIVE: Role.OBJECT,
    Case.DATIVE: Role.DATIVE,
    Case.GENITIVE: Role.GENITIVE,
}
_ROLE_OF_PREPOSITION = {"aus": Role.ORIGIN, "mit": Role.COMITATIVE}
_GERMAN_AGENT_MARKS = frozenset({"von", "vom", "durch", "seitens"})


class TermInClause(NamedTuple):
    """A term's `words` in a `sentence`, and those of the `clause` around it."""

    sentence: SentenceTokens
    words: range
    clause: range

    @property
    def clause_text(self) -> str:
        return " ".join(map(self.sentence.word, self.clause))


def in_clause(sentence: SentenceTokens, words: range) -> TermInClause:
    """Any comma or conjunction ends the clause, so that each member of a list keeps its own words."""
    start = next((index for index in range(words.start, 0, -1) if _opens_clause(sentence, index)), 0)
    later = range(words.stop, len(sentence.words))
    stop = next((index for index in later if _opens_clause(sentence, index)), later.stop)
    return TermInClause(sentence, words, range(start, stop))


def _opens_clause(sentence: SentenceTokens, index: int) -> bool:
    word, mark = sentence.words[index], sentence.mark_before(index)
    if word[0].isdigit():
        return False
    ends_sentence = "." in mark and word.istitle() and len(sentence.word(index - 1)) > _LONGEST_ABBREVIATION
    return word in CONJUNCTIONS or word in SUBORDINATORS or ends_sentence or not _CLAUSE_MARKS.isdisjoint(mark)


def italian_role(term: TermInClause) -> Role | None:
    """None for a word with neither an article nor a preposition, which may be an adjective."""
    sentence = term.sentence
    start = _italian_phrase_start(sentence, term.words.start)
    before = sentence.word_before(start)
    is_passive = _ITALIAN_PASSIVE.search(term.clause_text) is not None
    match italian.PREPOSITIONS.get(before), sentence.word_before(start - 1), sentence.word_before(start - 2):
        case ("di", "parte", "da") | ("da", _, _):
            return AGENT if is_passive else Role.ORIGIN
        case "di", _, earlier:  # A favore di and nei confronti di are prepositions too.
            return Role.GENITIVE | COMPLEMENT if earlier in (*italian.BARE_PREPOSITIONS, "nei") else Role.GENITIVE
        case "a", _, _:
            return Role.DATIVE
        case "con", _, _:
            return Role.COMITATIVE
        case preposition, _, _ if preposition or before in OTHER_PREPOSITIONS:
            return Role.PREPOSITIONAL
    return None if start == term.words.start and before else _role_by_position(term, start, is_passive)


def _role_by_position(term: TermInClause, start: int, is_passive: bool) -> Role:
    """Of an Italian phrase that begins at `start`, and has no preposition."""
    before = term.sentence.word_before(start)
    if before in _ITALIAN_COPULAS:
        return Role.SUBJECT
    if start - 1 == term.clause.start and _PARTICIPLE.fullmatch(before):  # Sentita la giunta: nach Anhören des …
        return Role.GENITIVE | COMPLEMENT
    if before.endswith(("are", "ere", "ire", "ndo")):
        return Role.OBJECT
    if is_passive:
        has_agent = any(italian.PREPOSITIONS.get(word) == "da" for word in term.clause_text.split())
        return Role.OBJECT if has_agent else SUBJECT_OR_OBJECT
    return Role.SUBJECT if start == 0 or before in SUBORDINATORS else SUBJECT_OR_OBJECT


def _italian_phrase_start(sentence: SentenceTokens, start: int) -> int:
    """Before the article and the adjectives, but after a preposition, even one that holds the article."""
    before, earlier = sentence.word_before(start), sentence.word_before(start - 1)
    if before in italian.PREPOSITIONS or before in WORDS_BEFORE_BARE_NOUN:
        return start
    if before in italian.ARTICLES:
        return start - 1
    is_adjective = earlier in (*italian.ARTICLES, *italian.ARTICULATED_PREPOSITIONS)
    return _italian_phrase_start(sentence, start - 1) if is_determiner(before) or is_adjective else start


def german_role(term: TermInClause, syntax: TermSyntax) -> Role:
    sentence, clause, preposition = term.sentence, term.clause_text, syntax.phrase.preposition
    is_passive = syntax.is_passive or _SEIN_WITH_AGENT.search(clause) is not None
    if preposition in _GERMAN_AGENT_MARKS:
        start = sentence.indexes(syntax.start, syntax.start + 1).start
        follows_noun = start > 1 and bool(sentence.word_before(start)) and sentence.words[start - 1][0].isupper()
        role = AGENT if is_passive else Role.ORIGIN
        return role | Role.GENITIVE if follows_noun else role
    if preposition:
        role = _ROLE_OF_PREPOSITION.get(preposition, Role.PREPOSITIONAL)
        return role | Role.GENITIVE if Case.GENITIVE in syntax.cases else role
    role = reduce(or_, (_ROLE_OF_CASE[case] for case in syntax.cases), Role(0))
    if role is Role.GENITIVE and any(slot.case is Case.DATIVE for slot in syntax.phrase.slots):
        return role | Role.DATIVE  # Nothing tells in "berichtet der Landtag der Landesregierung".
    if is_passive and Role.SUBJECT in role:
        has_agent = not _GERMAN_AGENT_MARKS.isdisjoint(clause.split())
        return (role & ~Role.SUBJECT if has_agent else role) | Role.OBJECT
    return role


def hides_case(syntax: TermSyntax) -> bool:
    """Whether a phrase's own words leave it open if it is the subject or the object."""
    cases = {slot.case for slot in syntax.phrase.slots}
    return not syntax.phrase.preposition and {Case.NOMINATIVE, Case.ACCUSATIVE} <= cases
