"""A sentence that has a counterpart, but only for a part of what it says."""

import re
from collections.abc import Iterator

from cotext.api.terminology import Finding, Verdict
from cotext_terminology.fidelity import messages
from cotext_terminology.fidelity.faults import fault
from cotext_terminology.fidelity.passages import PassagePair

# Nearly every translation has from 0.7 to 1.4 times the length of its source.
_SHORTEST, _LONGEST = 0.6, 1.9
# Short sentences vary more, which this evens out.
_SPARE_CHARACTERS = 20
_GLOSS = re.compile(r"\([^()]{1,300}\)")


def judge_length(pair: PassagePair) -> Iterator[Finding]:
    """A gloss in brackets may be added or left out."""
    source, text = (len(" ".join(_GLOSS.sub("", side.text).split())) + _SPARE_CHARACTERS for side in pair)
    if text < _SHORTEST * source:
        yield fault(Verdict.UNTRANSLATED, messages.MUCH_SHORTER, pair.source, None, is_sure=False)
    elif text > _LONGEST * source:
        yield fault(Verdict.ADDED, messages.MUCH_LONGER, None, pair.text, is_sure=False)
