"""Telling German from Italian by their function words."""

import re

from cotext_terminology.termbase import GERMAN, ITALIAN

_WORD = re.compile(r"[^\W\d_]+")
_GERMAN_WORDS = (
    "der die das den dem des ein eine einen einem einer eines und oder ist sind wird werden wurde von vom zu zum zur "
    "für mit nicht auf im am bei nach durch über hat haben kann muss sich dass als wenn aus"
)
_ITALIAN_WORDS = (
    "il lo la le gli l un una di del della dello dei degli delle dell al alla ai alle all dal dalla dall nel nella "
    "nell sul sulla e ed è che per con non si sono ha può deve"
)
_FUNCTION_WORDS = dict.fromkeys(_GERMAN_WORDS.split(), GERMAN) | dict.fromkeys(_ITALIAN_WORDS.split(), ITALIAN)


def italian_lead(text: str) -> int:
    """How many more of a text's words are Italian function words than German ones."""
    languages = [_FUNCTION_WORDS.get(word) for word in _WORD.findall(text.lower())]
    return languages.count(ITALIAN) - languages.count(GERMAN)
