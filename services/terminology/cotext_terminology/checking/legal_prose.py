"""A scale from general to legal prose, on which any encoder can place a sentence."""

from cotext.inference.rows import Floats
from cotext_terminology.checking.examples import Embedded

LEGAL_PROSE = (
    "Das Gericht entscheidet auf Antrag der Partei.",
    "Die Behörde erlässt die Maßnahme nach dem Gesetz.",
    "Der Vertrag begründet Rechte und Pflichten.",
    "Der Schuldner haftet dem Gläubiger mit seinem Vermögen.",
    "Das Gesuch ist innerhalb der Frist beim Amt einzureichen.",
    "Der Arbeitnehmer hat Anspruch auf die Entlohnung.",
)
GENERAL_PROSE = (
    "Am Sonntag feiert das Dorf ein Fest mit Musik.",
    "Die Kinder spielen und lernen gemeinsam.",
    "Die Wanderung führt durch Wald und Wiesen auf den Berg.",
    "Die Ausstellung zeigt Bilder aus der Geschichte.",
    "Die Mannschaft hat das Spiel gewonnen.",
    "Der Zug fährt jede Stunde in die Stadt.",
)
PROSE_EXAMPLES = (*LEGAL_PROSE, *GENERAL_PROSE)


def legal_prose_score(sentence: Floats, vectors: Embedded) -> float:
    """Above 0 for a sentence that is nearer to legal prose. `vectors` must hold the `PROSE_EXAMPLES`."""
    return float(sentence @ (vectors.mean(LEGAL_PROSE) - vectors.mean(GENERAL_PROSE)))
