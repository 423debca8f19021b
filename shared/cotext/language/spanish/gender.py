"""Words for women and for men, in pairs, so that neither list holds a word whose counterpart is missing."""

from cotext.language.spanish.spelling import unaccented

# Left out are pairs of which one word mostly means something else: físico and física, amo and ama, cartero and cartera.
_IN_O = """
    abogado abuelito abuelo adulto ahijado alumno amigo anciano arquitecto bisabuelo bombero camarero campesino
    candidato carnicero carpintero chico ciudadano cocinero compañero cuñado dueño empleado empresario enemigo
    enfermero esposo exnovio funcionario granjero hermanastro hermanito hermano hijastro hijo huérfano ingeniero
    jardinero maestro mesero ministro muchacho médico nieto niñero niño novio obrero panadero pasajero peluquero primo
    psicólogo secretario sobrino socio soltero suegro tío vecino viajero viudo
"""
_IN_OR = """
    autor conductor diseñador director doctor entrenador escritor inspector investigador jugador lector pescador pintor
    profesor señor trabajador traductor vendedor
"""
_OTHERS = """
    hombre/mujer marido/esposa padre/madre papá/mamá papi/mami padrastro/madrastra padrino/madrina yerno/nuera
    caballero/dama señorito/señorita varón/hembra macho/hembra rey/reina príncipe/princesa emperador/emperatriz
    duque/duquesa conde/condesa actor/actriz héroe/heroína monje/monja brujo/bruja dios/diosa jefe/jefa nene/nena
    presidente/presidenta alcalde/alcaldesa juez/jueza sacerdote/sacerdotisa campeón/campeona ladrón/ladrona
    bailarín/bailarina anfitrión/anfitriona capitán/capitana compadre/comadre sirviente/sirvienta
"""
_UNINFLECTED = "él/ella ellos/ellas nosotros/nosotras vosotros/vosotras don/doña sr/sra"


def _plural(word: str) -> str:
    if word[-1] in "aeiouá":
        return word + "s"
    return word[:-1] + "ces" if word.endswith("z") else word[:-2] + unaccented(word[-2:]) + "es"


def _split(pairs: str) -> list[tuple[str, str]]:
    return [(pair.partition("/")[0], pair.partition("/")[2]) for pair in pairs.split()]


_REGULAR = [(word, word.removesuffix("o") + "a") for word in (_IN_O + _IN_OR).split()]
_SINGULARS = _REGULAR + _split(_OTHERS)
PAIRS = [*_SINGULARS, *((_plural(male), _plural(female)) for male, female in _SINGULARS), *_split(_UNINFLECTED)]
MALE_WORDS, FEMALE_WORDS = (frozenset(words) for words in zip(*PAIRS, strict=True))
# Madre is another word than padre, and not its inflection.
MASCULINE_OF = {female: male for male, female in _SINGULARS if unaccented(female[:2]) == unaccented(male[:2])}
