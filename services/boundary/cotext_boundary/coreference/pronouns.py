"""Third-person pronouns: the most salient mention that agrees, as in Lappin and Leass (1994)."""

from collections.abc import Iterator, Sequence

from scipy.special import expit

from cotext_boundary.coreference.mentions import CorefMention, Reference, Referent
from cotext_boundary.syntax import SUBJECTS, ParsedWord

_WINDOW = 40
"""How many mentions back a pronoun looks."""

# Chosen on GAP's training file.
_ROLE_SALIENCE = {"nsubj": 2.0, "nsubjpass": 2.2, "poss": 1.1, "dobj": 1.3, "dative": 1.5, "appos": 0.5}
_CATAPHORA_SALIENCE = 1.5
_SALIENCE = {
    "main clause": 0.5,
    "same role": 0.5,
    "sentences back": -1.0,
    "mentions back": -0.08,
    "pronoun": 1.0,
    "certain kind": 1.2,
    "name": 1.5,
    "place or firm": -0.7,
}


def resolve_pronouns(mentions: Sequence[CorefMention]) -> Iterator[Reference]:
    for position, pronoun in enumerate(mentions):
        if not pronoun.is_pronoun:
            continue
        earlier = reversed(mentions[max(0, position - _WINDOW) : position])
        scored = [
            (_salience(candidate, pronoun, distance), candidate)
            for distance, candidate in enumerate(earlier)
            if candidate.kind & pronoun.kind and _may_bind(candidate, pronoun)
        ]
        later = mentions[position + 1 : position + _WINDOW]
        if subject := _cataphoric_subject(pronoun, later):
            scored.append((_salience(subject, pronoun, 0) + _CATAPHORA_SALIENCE, subject))
        if scored:
            salience, antecedent = max(scored, key=lambda pair: pair[0])
            yield Reference(pronoun, antecedent, 0.5 + 0.5 * float(expit(salience - 2)))
        elif named := _named_later(pronoun, later):
            yield Reference(pronoun, named, 0.5)


def _cues(candidate: CorefMention, pronoun: CorefMention, distance: int) -> dict[str, float]:
    word, is_personal = candidate.head, bool(pronoun.kind & Referent.PERSON)
    return {
        "main clause": word.dep in SUBJECTS and word.head.is_root,
        "same role": word.dep == pronoun.head.dep,
        "sentences back": pronoun.sentence - candidate.sentence,
        "mentions back": distance,
        "pronoun": candidate.is_pronoun,
        "certain kind": candidate.kind in (Referent.PERSON if is_personal else pronoun.kind),
        "name": is_personal and word.pos == "PROPN",
        "place or firm": is_personal and word.entity not in {"PERSON", ""},
    }


def _salience(candidate: CorefMention, pronoun: CorefMention, distance: int) -> float:
    cues = _cues(candidate, pronoun, distance)
    return _ROLE_SALIENCE.get(candidate.head.dep, 0) + sum(_SALIENCE[cue] * value for cue, value in cues.items())


def _may_bind(candidate: CorefMention, pronoun: CorefMention) -> bool:
    """In "Ann saw her", the two differ; in "Ann saw herself", they are the same."""
    word = pronoun.head
    if word.lower.endswith(("self", "selves")):
        return candidate.sentence == pronoun.sentence
    if word.dep == "poss":
        return candidate.head is not word.head
    return candidate.head.head is not _governor(word) or candidate.head.dep not in SUBJECTS


def _governor(word: ParsedWord) -> ParsedWord:
    return word.head.head if word.dep == "pobj" and word.head.dep in {"dative", "agent"} else word.head


def _cataphoric_subject(pronoun: CorefMention, later: Sequence[CorefMention]) -> CorefMention | None:
    """Cataphora in a fronted phrase: "Before his discovery, Einstein was unknown"."""
    fronted = [pronoun.head, *pronoun.head.ancestors()][-2:]
    if fronted[0].dep not in {"prep", "advcl"}:
        return None
    subjects = (m for m in later if m.head.dep in SUBJECTS and m.head.head is fronted[-1] and not m.is_pronoun)
    return next((subject for subject in subjects if subject.kind & pronoun.kind), None)


def _named_later(pronoun: CorefMention, later: Sequence[CorefMention]) -> CorefMention | None:
    """Cataphora across sentences: "She had waited for years. At last, Maria got the call"."""
    people = (m for m in later if m.sentence == pronoun.sentence + 1 and m.kind in Referent.PERSON and not m.is_pronoun)
    return next((person for person in people if person.head.dep in SUBJECTS and person.kind & pronoun.kind), None)
