"""The forms of English words. The dictionary has "building" and "left" as words of their own, and hides their verbs."""

import re
from functools import lru_cache

from cotext.language.lexicon import is_word, lemma, zipf

# Only the irregular forms that the dictionary gives to another word.
_IRREGULAR = frozenset(
    """
    bad:worse bear:bore bear:born bend:bent bind:bound bite:bit break:broke dive:dove drink:drunk feel:felt go:gone
    grind:ground leave:left program:programmed program:programming ring:rung rise:rose shake:shook shoot:shot
    sink:sunken slay:slew spell:spelt swear:swore think:thought win:won wind:wound
    """.split()
)
# Verbs with no past in -ed, by which the dictionary would show that they are verbs.
_STRONG_VERBS = frozenset(
    "be beat begin bid bind breed build buy cast cut draw feed feel find freeze grow hear misunderstand put see set "
    "sing sit split spring swing undertake wed write".split()
)
_PLURAL_IN_VES = re.compile("(.*(?:cal|dwar|el|hal|hoo|kni|lea|li|loa|scar|shea|thie|whar|wi|wol))fe?")
_SHORT_SYLLABLE = re.compile("(.*?)(?:qu|[^aeiou]|^)[aeiou][^aeiouwxy]")
_SPELLINGS = {"or": "our", "our": "or", "ize": "ise", "ise": "ize", "ter": "tre", "tre": "ter"}


def plurals(noun: str) -> list[str]:
    """The spellings that the ending -s may have on a word in lower case, whether the dictionary knows it or not."""
    if re.search("(?:[^aeiou]|qu)y$", noun):
        return [noun[:-1] + "ies"]
    if stem := _PLURAL_IN_VES.fullmatch(noun):
        return [stem[1] + "ves", noun + "s"]
    if noun.endswith(("sis", "axis")):
        return [noun[:-2] + "es"]
    if noun.endswith(("s", "x", "z", "sh")):
        return [noun + "es"]
    return [noun + "es", noun + "s"] if noun.endswith(("ch", "o")) else [noun + "s"]


def is_form_of(form: str, word: str) -> bool:
    """Both are in lower case. American and British spellings are forms of each other."""
    return any(
        lemma(form, "en") == spelling or form in _forms(spelling) or f"{spelling}:{form}" in _IRREGULAR
        for spelling in _spellings(word)
    )


def _spellings(word: str) -> list[str]:
    others = [word.removesuffix(one) + other for one, other in _SPELLINGS.items() if word.endswith(one)]
    return [word, *(other for other in others if min(len(word), len(other)) > 4 and is_word(other, "en"))]


@lru_cache(maxsize=2**12)
def _forms(word: str) -> frozenset[str]:
    """The forms that the rules of spelling give, less those that the dictionary shows to be other words only."""
    pasts, gerunds = _verb_forms(word)
    # The dictionary has a verb for almost any word, such as "newed", so only a form in use counts.
    is_verb = word in _STRONG_VERBS or any(zipf(form, "en") and _is_filed_under(form, word) for form in pasts + gerunds)
    # "Savings" is listed as a word of its own, and is a plural too. After a short word, as in "news", that is rare.
    forms = [form for form in plurals(word) if is_verb or len(word) > 3 or lemma(form, "en") != form]
    forms += [form for form in gerunds if is_verb or not is_word(form, "en")]
    forms += [form for form in pasts if (is_verb and word not in _STRONG_VERBS) or not is_word(form, "en")]
    return frozenset([word, *forms])


def _is_filed_under(form: str, word: str) -> bool:
    """The dictionary misspells some lemmas: it has "preferr" for "preferred". "Breathe" is no misspelt "breath"."""
    found = lemma(form, "en")
    return found == word or (found in (word + "e", word + word[-1], word + "k") and not zipf(found, "en"))


def _verb_forms(word: str) -> tuple[list[str], list[str]]:
    """The spellings of the forms in -ed, and of those in -ing."""
    if word.endswith("ie"):
        return [word + "d"], [word[:-2] + "ying"]
    if word.endswith("e"):
        return [word + "d"], [(word if word.endswith(("ee", "oe", "ye")) else word[:-1]) + "ing"]
    if re.search("[^aeiou]y$", word):
        return [word[:-1] + "ied"], [word + "ing"]
    stems = [word]
    if syllable := _SHORT_SYLLABLE.fullmatch(word):
        # "Hoping" is no form of "hop". In a longer word the stress decides, which spelling doesn't show.
        doubled = word + ("k" if word.endswith("c") else word[-1])
        stems = [doubled, word] if re.search("[aeiouy]", syllable[1]) else [doubled]
    return [stem + "ed" for stem in stems], [stem + "ing" for stem in stems]
