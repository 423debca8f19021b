"""Words that may render a negation or a modal verb. None of them gives a finding: they only excuse or soften one.

An entry is a whole word, or with a hyphen the start (viet-), the end (-los) or any part (-verbot-) of one.
"""

import re

from cotext_terminology.termbase import GERMAN, ITALIAN


def _pattern(*groups: str) -> str:
    """Entries are parted by commas."""
    entries = (entry.strip() for group in groups for entry in group.split(","))
    return "|".join(re.sub("^-|-$", r"\\w*", entry) for entry in entries)


_RESTRICTING = {
    ITALIAN: "solo, sola, soltanto, solamente, unicamente, esclusivamente, massimo, massima",
    GERMAN: "nur, erst, lediglich, ausschließlich, höchstens, maximal, frühestens, spätestens",
}
_FORBIDDING = {
    ITALIAN: "viet-, diviet-, proib-, preclu-, interd-",
    GERMAN: "-verbot-, -verbiet-, -untersag-, -verwehr-, -ausgeschloss-",
}
_LACKING = {
    ITALIAN: "manc-, assent-, assenz-, difett-, carent-, carenz-, priva, privaz-, gratuit-, netto, ignot-, ignor-",
    GERMAN: "-fehl-, -mangel-, -abwesen-, -entfall-, -entfäll-, -unfähig-, frei, freizu-, freige-, offen, kaum",
}
_OMITTING = {
    ITALIAN: "omess-, omett-, omiss-, rifiuta-, rifiuto, nega-, negh-, astene-, astien-, evit-, imped-, prescind-",
    GERMAN: (
        "-unterlass-, -unterbl-, -versäum-, -säumig-, -verweiger-, -verzicht-, -vernein-, -hinder-, vermeid-, "
        "vermied-, -bleiben, -blieben, fernbl-, ferngebl-, absehen, abzusehen, abgesehen"
    ),
}
_EXCEPTING = {
    ITALIAN: (
        "esclud-, esclusion-, esent-, esoner-, salvo, salva, tranne, eccett-, eccezion-, fuori, fuorch-, estrane-, "
        "divers-, altrimenti, contrari-, anzich-, almeno, minim-, meno, no, null-"
    ),
    GERMAN: (
        "-ausschlie-, -ausschluss, -ausgenomm-, -ausnahm-, -befrei-, außer, ausser, außerhalb, vorbehaltlich, "
        "andernfalls, anderenfalls, sonst, ansonsten, anstatt, anstelle, mindest-, höchst-, nein, nirgend-, -nichtig-"
    ),
}
_ABLE = {
    ITALIAN: "poter-, potut-, potend-, potest-, riesc-, riusc-, capac-, idone-, in grado, eventual-, tale da, tali da",
    GERMAN: (
        "können, vermag, mag, lässt, lassen, -möglich-, -fähig-, imstande, in der lage, geeignet, eventuell-, etwaig-, "
        "gegebenenfalls, vielleicht"
    ),
}
_ALLOWED = {
    ITALIAN: (
        "facolt-, consent-, permes-, permett-, ammett-, ammess-, legittim-, autorizzat-, abilitat-, lecit-, "
        "libero di, libera di, liberi di, diritto, diritti, riserva"
    ),
    GERMAN: (
        "dürfen, -zulässig-, zugelassen, -befug-, -berechtig-, -ermächtig-, erlaub-, gestatt-, fakultativ-, "
        "freiwillig-, freigestellt, vorbehalten, -recht, anspruch"
    ),
}
_OBLIGED = {
    ITALIAN: (
        "dover-, dovut-, dovend-, dovess-, dovreb-, obblig-, occorr-, bisogna, necess-, indispensabil-, impon-, "
        "imposto, prescri-, tenut-, richiest-, richiede, richiedono, costrett-, onere, oneri, compito"
    ),
    GERMAN: (
        "soll-, -pflicht-, obligatorisch-, erford-, notwendig-, nötig-, bedarf, bedürfen, oblieg-, zwingend-, "
        "vorgeschrieben-"
    ),
}


def _by_language(*groups: dict[str, str]) -> dict[str, str]:
    return {language: _pattern(*(group[language] for group in groups)) for language in (ITALIAN, GERMAN)}


RESTRICTIONS = _by_language(_RESTRICTING)
DENIALS = _by_language(_RESTRICTING, _FORBIDDING, _LACKING, _OMITTING, _EXCEPTING)
PERMISSIONS = _by_language(_ABLE, _ALLOWED, _FORBIDDING)
DUTIES = _by_language(_OBLIGED)
