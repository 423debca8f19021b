"""Words next to a term that depend on how it is built or on whom it names, and that no edit can make fit another."""

import re

from cotext.language import italian
from cotext.language.german.compounds import compound_parts
from cotext.language.german.function_words import CONJUNCTIONS
from cotext.language.german.nouns import FEMININE, MASCULINE, Pattern
from cotext.language.german.phrases import PREPOSITIONS, TermPhrase
from cotext.language.spelling import HYPHENS, without_umlauts
from cotext_terminology.editing.compounds import shared_head
from cotext_terminology.editing.persons import FEMININE_ENDING, has_two_forms, names_actor, names_woman
from cotext_terminology.editing.syntax.noun_phrases import is_from_place

_WINDOW = 60
_CLAUSE_WINDOW = 150
_AND = rf"(?:[,/]|(?:{'|'.join(sorted(CONJUNCTIONS))})\.?)"
_ARTICLE = r"(?:[dD][ei]\w{1,2}|[dD]as|[eE]in\w{0,2})"
_MAY_BE_JOINED = re.compile(_AND)
_JOINED_BEFORE = re.compile(rf"(?<!\w)(\w++[{HYPHENS}]?)\s*+{_AND}\s*+(?:{_ARTICLE}\s)?$")
_JOINED_AFTER = re.compile(rf"\s*+{_AND}\s*+(?:{_ARTICLE}\s)?([{HYPHENS}]?\w++)")
_TWO_ARTICLES = re.compile(rf"\b{_ARTICLE} ?{_AND} ?{_ARTICLE} (?:[a-zäöüß]{{3,20}} )?$")
_PARTITIVE = re.compile(
    r"\b(?:(?:[jJ]ed|[kK]?[eE]in|[wW]elch)e[mnrs]?|[dD](?:er|ie|as|e[mns]) [a-zäöüß]{3,20}en?)"
    r" (?:der|dieser|seiner|ihrer|von(?: d\w{2,5})?) (?:\w{1,20} ){0,2}$"
)
_WOMAN = re.compile(r"\b(?:Frau|[Ss]ie (?:ist|war|wird))\b[^.]*$")
_LIGHT_VERB = (
    r"\b(?:ge)?(?:stell|steh|st[aä]nd|komm|k[aä]m|bring|br[aä]ch|nehm|nimm|nahm|nomm|tret|tritt|trat|setz|zieh|zog)"
    r"(?:t?e?n?|end\w{0,2})\b"
)
_LIGHT_VERB_NEXT = re.compile(rf"\s(?:zu\s)?{_LIGHT_VERB}")
_LIGHT_VERB_BEFORE = re.compile(rf"{_LIGHT_VERB}[^;.]*+$")
_CLAUSE_END = re.compile(rf"\s?(?:[.;:!?]|{_AND}|$)")
_CODE_BEFORE = re.compile(r"`\S*+$")
_FILE_SUFFIX = re.compile(r"\.[a-z]{2,4}\b")
_LAST_WORD = re.compile(r"(?<!\w)(\w{1,6})[ '’]$")


def is_in_code(text: str, start: int, end: int) -> bool:
    """Whether a term is part of a file's name or a piece of code."""
    attached = text[max(start - _WINDOW, 0) : start].rpartition(" ")[2]
    return bool((attached and _CODE_BEFORE.search(attached)) or _FILE_SUFFIX.match(text, end, end + _WINDOW))


def is_in_idiom(text: str, start: int, end: int) -> bool:
    """Whether a noun makes a preposition, as in "auf Grund", or a verb, as in "zur Verfügung stellen"."""
    before, noun = text[max(start - _CLAUSE_WINDOW, 0) : start], text[start:end]
    preposition = before.rstrip().rpartition(" ")[2].lower()
    if preposition + noun.lower() in PREPOSITIONS:
        return True
    if preposition not in ("zur", "zum", "in", "außer"):
        return False
    has_verb = _LIGHT_VERB_NEXT.match(text, end) or (_CLAUSE_END.match(text, end) and _LIGHT_VERB_BEFORE.search(before))
    return bool(has_verb) and not names_actor(noun)


class Neighbours:
    """The words before a term, and those that a conjunction or a comma joins to it."""

    def __init__(self, text: str, start: int, end: int) -> None:
        self._before, self._written = text[max(start - _WINDOW, 0) : start], text[start:end]
        left = _MAY_BE_JOINED.search(self._before, len(self._before) - 12) and _JOINED_BEFORE.search(self._before)
        self._conjuncts = [joined[1] for joined in (left, _JOINED_AFTER.match(text, end, end + _WINDOW)) if joined]
        self._precedes_noun = text[end : end + 1].isspace() and text[end + 1 : end + 2].isupper()

    def share_compound_part(self, old: str, new: str) -> bool:
        """In "Bau- und Lenkberechtigung", the fragment needs a part of the old word that the new one lacks."""
        for conjunct in self._conjuncts:
            if conjunct[-1] in HYPHENS and not shared_head(old, new):
                return True
            if conjunct[0] in HYPHENS and compound_parts(old)[:1] != compound_parts(new)[:1]:
                return True
        return False

    def have_own_noun(self) -> bool:
        """In "der Südtiroler Verband", the term is an adjective, and the article is the next noun's."""
        return self._written.endswith("er") and self._precedes_noun and is_from_place(self._written)

    def need_other_sex(self, old: TermPhrase, new: TermPhrase) -> bool:
        """After "Helferinnen und", after "der oder die", and in "Frau Maier ist Vertrauensperson"."""
        if self._conjuncts and any(map(self._makes_pair, self._conjuncts)):
            return not has_two_forms(new)
        if old.head.pattern is Pattern.ADJECTIVAL:
            return new.head.pattern is not Pattern.ADJECTIVAL and self._follows_two_articles()
        loses_sex = old.head.genders == FEMININE and new.head.genders == MASCULINE and not names_woman(old.head)
        return loses_sex and _WOMAN.search(self._before) is not None and has_two_forms(new)

    def _makes_pair(self, conjunct: str) -> bool:
        man, woman = sorted((conjunct.lower(), self._written.lower()), key=len)
        stem = without_umlauts(FEMININE_ENDING.sub("", woman))
        return len(stem) < len(woman) and without_umlauts(man).startswith(stem) and len(man) <= len(stem) + len("en")

    def show_gender_of_plural(self) -> bool:
        """As "einer" does in "einer der Verträge", and "das" in "das bzw. die Grundstücke"."""
        return bool(_PARTITIVE.search(self._before) or self._follows_two_articles())

    def _follows_two_articles(self) -> bool:
        return bool(_MAY_BE_JOINED.search(self._before) and _TWO_ARTICLES.search(self._before))

    def are_italian(self) -> bool:
        """Whether an Italian article stands before the term."""
        last = _LAST_WORD.search(self._before)
        return last is not None and last[1].lower() in (*italian.ARTICLES, *italian.ARTICULATED_PREPOSITIONS)
