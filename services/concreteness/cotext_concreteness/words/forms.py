"""Whether a word in a text is a form of a lemma.

The dictionary gives one lemma for a form, but `leaves` and `porta` have two. Rules of inflection find the others.
"""

import re

from simplemma.strategies import DefaultStrategy
from simplemma.strategies.dictionaries import LOW_MEMORY_DICTIONARY_FACTORY
from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

from cotext_concreteness.words.function_words import is_function_word

_DICTIONARY = DefaultStrategy(dictionary_factory=LOW_MEMORY_DICTIONARY_FACTORY)

_CLITICS = "(?:[mtcvs]i|gli|(?:[mtcvs]e|glie)?(?:l[oaie]|ne))?"
_PARTICIPLE = "[oaie]"
_SHARED = "o|i|a|e|iamo|iate|ano|ono"
_FUTURE = "r(?:ò|ai|à|emo|ete|anno|ei|esti|ebbe|emmo|este|ebbero)"
_AFTER_VOWEL = "(?:re?|te|v[oia]|vamo|vate|vano|i|sti|mmo|ste|rono|ss[ie]|ssimo|ssero)"

# Each rule takes a lemma apart, with its stem as the first group, and says what may follow that stem.
_RULES = {
    "en": [
        (r"(.+(?:[sxzo]|[cs]h))", "es"),
        (r"(.+[^s])", "s"),
        (r"(.+[^aeiou])y", "ie[sd]"),
        (r"(.+)fe?", "ves"),
        (r"(.+)is", "es"),
        (r"(.+ic)", "k(?:ed|ing)"),
        (r"(.*[aeiouy].*(?<!e))e", "ed|ing"),
        (r"(.*[aeiou]([^aeiouwxy]))", r"\2(?:ed|ing)"),
        (r"(?![^aeiou]*[aeiou][^aeiouwxy] )(.*[aeiouy].*[^e])", "ed|ing"),
    ],
    "it": [
        (r"(.+)[oe]", "i"),
        (r"(.+[cg])o", "hi"),
        (r"(.+i)o", ""),
        (r"(.+)a", "h?e"),
        (r"(.+[cg])ia", "e"),
        (r"(..+)are", f"h?(?:o|i|a|iamo|ano|ino|ò|ando|at{_PARTICIPLE}|a{_AFTER_VOWEL}|e{_FUTURE}){_CLITICS}"),
        (r"(..+i)are", f"(?:amo|no)?{_CLITICS}"),
        (r"(..+)ere", f"(?:{_SHARED}|endo|ut{_PARTICIPLE}|e{_AFTER_VOWEL}|e{_FUTURE}){_CLITICS}"),
        (r"(..+)ire", f"(?:(?:isc)?(?:{_SHARED})|endo|it{_PARTICIPLE}|i{_AFTER_VOWEL}|i{_FUTURE}){_CLITICS}"),
        (r"(.*[aeiu])n?dere", f"s{_PARTICIPLE}"),
        (r"(.*[nlr])[cg]ere", f"t{_PARTICIPLE}"),
        (r"(.+)(?:ggere|vere|cere)", f"tt{_PARTICIPLE}"),
        (r"(.+)gliere", f"lt{_PARTICIPLE}"),
        (r"(.*[aeiu]r)[dg]ere", f"s{_PARTICIPLE}"),
        (r"(.+m)uovere", f"oss{_PARTICIPLE}"),
        (r"(.*cor)rere", f"s{_PARTICIPLE}"),
        (r"(.*me)ttere", f"ss{_PARTICIPLE}"),
        (r"(.*po)(?:rre|ndere)", f"st{_PARTICIPLE}"),
        (r"(.*chie)dere", f"st{_PARTICIPLE}"),
        (r"(.*d)urre", f"ott{_PARTICIPLE}"),
        (r"(.*[pf])rire", f"ert{_PARTICIPLE}"),
        (r"(.*v)edere", f"ist{_PARTICIPLE}"),
    ],
}
# Irregular forms that are words in their own right too.
_IRREGULAR = {
    "en": {
        "bear": "bore|borne?",
        "bend": "bent",
        "bind": "bound",
        "bite": "bit",
        "break": "broken?",
        "drink": "drunk",
        "dive": "dove",
        "fall": "fell|fallen",
        "feel": "felt",
        "go": "gone",
        "grind": "ground",
        "leave": "left",
        "light": "lit",
        "lose": "lost",
        "ring": "rung",
        "rise": "rose",
        "shake": "shook",
        "shoot": "shot",
        "sink": "sunken",
        "speak": "spoken?",
        "steal": "stolen?",
        "swear": "swore",
        "think": "thought",
        "win": "won",
        "wind": "wound",
    },
    "it": {
        "cuocere": f"cott{_PARTICIPLE}",
        "dirigere": f"dirett{_PARTICIPLE}",
        "esprimere": f"espress{_PARTICIPLE}",
        "fondere": f"fus{_PARTICIPLE}",
        "scuotere": f"scoss{_PARTICIPLE}",
        "stringere": f"strett{_PARTICIPLE}",
        "succedere": f"success{_PARTICIPLE}",
        "dire": f"dett{_PARTICIPLE}",
        "fare": f"fatt{_PARTICIPLE}|faccia",
        "morire": f"mort{_PARTICIPLE}",
        "muovere": f"moss{_PARTICIPLE}",
        "nascere": f"nat{_PARTICIPLE}",
        "rompere": f"rott{_PARTICIPLE}",
        "stare": f"stat{_PARTICIPLE}",
    },
}


def lemma_of(form: str, language: str) -> str:
    """Give the likeliest lemma, or the form itself where the dictionary has none."""
    if language not in SUPPORTED_LANGUAGES:
        return form
    return (_DICTIONARY.get_lemma(form, language) or form).lower()


def is_form_of(form: str, lemma: str, language: str) -> bool:
    """Both words are in the spelling of `wording.plain`."""
    if form == lemma or lemma_of(form, language) == lemma:
        return True
    if language == "it" and lemma.endswith(("arsi", "ersi", "irsi")):
        return is_form_of(form, lemma[:-2] + "e", language)
    if form[0] != lemma[0] or is_function_word(form, language):
        return False
    irregular = _IRREGULAR.get(language, {}).get(lemma)
    if irregular and re.fullmatch(irregular, form):
        return True
    return any(_follows(rule, form, lemma) for rule in _RULES.get(language, ()))


def _follows(rule: tuple[str, str], form: str, lemma: str) -> bool:
    shape, endings = rule
    # One pattern over both words, so that no pattern is compiled from a user's text.
    return re.fullmatch(rf"{shape} \1(?:{endings})", f"{lemma} {form}") is not None
