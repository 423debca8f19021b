"""Italian articles, prepositions and forms. The dictionary files "conti" under "conte", and so hides "conto"."""

import re
from functools import lru_cache

from cotext.language.lexicon import is_word, lemma

ARTICLES = frozenset({"il", "lo", "la", "l", "i", "gli", "le", "un", "uno", "una"})
BARE_PREPOSITIONS = {word: word for word in ("di", "a", "da", "in", "su", "con", "per", "tra")}
BARE_PREPOSITIONS |= {"d": "di", "ad": "a", "fra": "tra"}
ARTICULATED_PREPOSITIONS = {
    base + article: preposition
    for preposition, base in {"di": "de", "a": "a", "da": "da", "in": "ne", "su": "su"}.items()
    for article in ("l", "llo", "lla", "ll", "i", "gli", "lle")
} | {"col": "con", "coi": "con"}
PREPOSITIONS = BARE_PREPOSITIONS | ARTICULATED_PREPOSITIONS
OTHER_PREPOSITIONS = frozenset(
    "contro dietro dopo durante entro mediante presso previa previo salvo secondo senza sotto tramite verso".split()
)
CONJUNCTIONS = frozenset({"e", "ed", "o", "od", "ovvero", "oppure", "né", "nonché", "ma"})
SUBORDINATORS = frozenset("che cui se qualora ove quando mentre purché perché poiché".split())
WORDS_BEFORE_BARE_NOUN = CONJUNCTIONS | OTHER_PREPOSITIONS | {"", "come", "quale", "più"}
"""The empty word stands for punctuation, or for the start of the text."""
AUXILIARIES = frozenset({"essere", "avere", "venire", "andare", "stare"})
NOUN_SUFFIXES = ("zione", "zioni", "sione", "sioni", "ità", "mento", "menti", "enza", "anza", "aggio")

_DETERMINER = re.compile(
    "(quest|quell|su|propri|nostr|dett|predett|suddett|altr|stess|nuov|singol|relativ|rispettiv|medesim|ciascun|nessun"
    "|alcun|prim|ultim|successiv)[oaie]?|ogni|qualsiasi|qualunque|tal[ei]|eventual[ei]|presente|quel|quei|quegli|suoi"
    "|loro|cui|due|tre"
)
_ADJECTIVE = re.compile(r"\w{3,}(?:al[ei]|il[ei]|(?<!m)[ae]nt[ei]|iv[oaie]|ic[oi]|ari[oa])")
_INFINITIVE = re.compile("(.+)([aei])re|.+rre")
CLITICS = re.compile("(?:[mtcvs]i|gli|(?:[mtcvs]e|glie)?(?:l[oaie]|ne))$")
_PRESENT = {"a": "o i a iamo ano ino", "e": "o i e a iamo ono", "i": "o i e a iamo ono isco isci isce isca iscono"}
_AFTER_THEME_VOWEL = "re te vo vi va vamo vate vano i sti mmo ste rono ssi sse ssimo ssero"
_FUTURE_AND_CONDITIONAL = "rò rai rà remo rete ranno rei resti rebbe remmo reste rebbero"
# The end of an infinitive, and what its irregular past participle has in its place, before the vowel of agreement.
_PARTICIPLES = {
    r"(?<=po)(?:rre|ndere)|(?<=chie)dere": "st",
    r"(?<=v)edere": "ist",
    r"(?<=[aeiu])n?dere|(?<=[aeiu]r)[dg]ere|(?<=cor)rere": "s",
    r"(?<=[nlr])[cg]ere": "t",
    r"(?:ggere|vere|cere)|(?<=ro)mpere|(?<=^fa)re": "tt",
    r"gliere": "lt",
    r"uovere|uotere": "oss",
    r"(?<=me)ttere|(?<=ce)dere": "ss",
    r"(?<=pr)imere": "ess",
    r"(?<=d)urre|(?<=c)uocere": "ott",
    r"(?<=[pf])rire": "ert",
    r"(?<=r)in?gere|(?<=^d)ire": "ett",
    r"(?<=f)ondere": "us",
    r"(?<=^mor)ire|(?<=^na)scere|(?<=^sta)re": "t",
}
# Forms of irregular verbs that the dictionary gives to another word.
_HIDDEN = {"fare": ("faccia",), "salire": ("sale", "sali"), "sapere": ("so",)}


def plurals(singular: str) -> list[str]:
    """The plurals of a noun or adjective in lower case. Where the rules give two, the dictionary may rule one out."""
    base, last = singular[:-1], singular[-1:]
    hard = base + "h" if base.endswith(("c", "g")) else base
    if singular.endswith("io"):
        return [base, base + "i"] if len(base) > 2 else [base + "i"]  # Studi and studii, but only zii.
    if last == "o":
        return _confirmed(singular, base + "i", hard + "i")
    if singular.endswith(("cia", "gia")):
        return _confirmed(singular, base + "e", base[:-1] + "e")
    if singular.endswith(("ista", "ma", "ega", "cida")):
        return _confirmed(singular, hard + "e", hard + "i")
    return [hard + "e"] if last == "a" else [base + "i"] if last == "e" else []


def singulars(word: str) -> list[str]:
    """What a word that may be a plural is the plural of."""
    if word.endswith("e") and lemma(word, "it") == word:
        return []
    stems = {word[:-1], word[:-1].removesuffix("h")}
    candidates = [base + ending for base in stems for ending in ("o", "e", "a", "io", "ia")]
    return [singular for singular in candidates if word in plurals(singular) and is_word(singular, "it")]


def other_gender(singular: str) -> list[str]:
    if singular.endswith("tore"):
        return [singular[:-3] + "rice"]
    if singular.endswith("trice"):
        return [singular[:-4] + "ore"]
    if singular.endswith(("o", "iere", "ssore")):
        return [singular[:-1] + "a"]
    return [singular[:-1] + "o"] if singular.endswith("a") else []


def is_form_of(form: str, word: str) -> bool:
    """Both are in lower case. A verb may be reflexive, and its form may end in pronouns, as "concentrandoti" does."""
    word = re.sub("(?<=[aei]r)si$", "e", word) if not is_word(word, "it") else word
    if lemma(form, "it") == word or form in plurals(word) or form in _verb_forms(word):
        return True
    # Legale and portale are no commands.
    return not is_word(form, "it") and CLITICS.sub("", form) in _verb_forms(word)


def stem(word: str) -> str:
    """What all forms of a noun or an adjective in lower case share, in both genders."""
    root = word.rstrip("aeiouhàáèéìíòóùú")
    return root[:-4] + "tor" if root.endswith("tric") else root


def is_determiner(word: str) -> bool:
    """An article, or another word that shows that a noun follows."""
    return word in ARTICLES or word in ARTICULATED_PREPOSITIONS or _DETERMINER.fullmatch(word) is not None


def is_verb(form: str) -> bool:
    """Whether the dictionary files a form under an infinitive. It has one lemma for a form that may have two."""
    listed = lemma(form, "it") or ""
    infinitive = _INFINITIVE.fullmatch(listed)
    # Militare and potere look alike, and only a verb has a gerund.
    gerunds = (listed[:-3] + ending for ending in ("ando", "endo", "cendo", "nendo", "acendo", "icendo"))
    return infinitive is not None and any(is_word(gerund, "it") for gerund in gerunds)


def has_adjective_suffix(word: str) -> bool:
    return _ADJECTIVE.fullmatch(word) is not None


def may_be_adjective(word: str) -> bool:
    """Whether a word in lower case has an adjective's suffix, or a form for each gender. No participle counts."""
    if not word.islower() or word.endswith(NOUN_SUFFIXES):
        return False
    has_genders = all(is_word(word[:-1] + ending, "it") for ending in "oa")
    return has_adjective_suffix(word) or (has_genders and not is_verb(word))


def _confirmed(singular: str, *candidates: str) -> list[str]:
    """Baci is no plural of baco, since the dictionary has bachi for it, and baci for another word."""
    lemmas = {plural: lemma(plural, "it") for plural in candidates}
    return [plural for plural, found in lemmas.items() if found in (None, singular) or singular not in lemmas.values()]


@lru_cache(maxsize=2**10)
def _verb_forms(verb: str) -> frozenset[str]:
    infinitive = _INFINITIVE.fullmatch(verb)
    if infinitive is None:
        return frozenset()
    base, theme = infinitive.groups()
    # No noun hides the third person plural: "portano" confirms "porta", and no "volono" confirms "volo".
    is_regular = bool(base) and lemma(_joined(base, "ano" if theme == "a" else "ono", theme), "it") == verb
    present = [_joined(base, ending, theme) for ending in _PRESENT[theme].split()] if base else []
    forms = [form for form in present if is_regular or lemma(form, "it") == lemma(verb, "it")]
    participles = {re.sub(f"(?:{end})$", ending, verb) for end, ending in _PARTICIPLES.items()} - {verb}
    if base and len(base) > 1:
        forms += [_joined(base, ending, theme) for ending in _other_endings(theme)]
        participles.add(base + theme.replace("e", "u") + "t")
    forms += [participle + vowel for participle in participles for vowel in "oaie"]
    return frozenset([*forms, verb[:-1], *_HIDDEN.get(verb, ())])


def _other_endings(theme: str) -> list[str]:
    """Those of the tenses other than the present, and of the gerund."""
    endings = [theme + ending for ending in _AFTER_THEME_VOWEL.split()]
    endings += [theme.replace("a", "e") + ending for ending in _FUTURE_AND_CONDITIONAL.split()]
    return endings + (["ando", "ò"] if theme == "a" else ["endo"])


def _joined(base: str, ending: str, theme: str) -> str:
    """A verb in -are keeps the sound of its stem: cerchi, mangi, mangerò."""
    if theme != "a" or ending[0] not in "ei":
        return base + ending
    if base.endswith(("c", "g")):
        return base + "h" + ending
    return (base.removesuffix("i") if ending[0] == "i" or base.endswith(("ci", "gi")) else base) + ending
