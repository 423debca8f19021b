from scipy.special import expit

from cotext.api.boundary import Link
from cotext_boundary.rules.evidence import NO_LINK, cite
from cotext_boundary.syntax import Sentence


def logical_continuity(first: Sentence, second: Sentence, log_odds: float) -> Link:
    """Link sentences where BERT finds that the second follows the first. Its evidence is both as wholes."""
    if not first.words or not second.words:
        return NO_LINK
    evidence = cite("first", first, first.words, "sentence"), cite("second", second, second.words, "next sentence")
    return Link(log_odds > 0, float(expit(log_odds)), evidence if log_odds > 0 else ())
