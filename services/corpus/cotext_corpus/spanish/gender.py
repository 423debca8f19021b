"""Words for women and for men, in pairs, so that neither list holds a word whose counterpart is missing."""

from cotext.api.corpus import Gender
from cotext_corpus.spanish.words import WORD, lowered, unaccented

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
_MEN = """
    alberto alejandro andrés antonio carlos daniel david diego eduardo felipe fernando francisco gabriel hugo javier
    john jorge josé juan luis manuel marcos mario martín mateo miguel pablo pedro rafael ramón raúl ricardo roberto
    sergio tom tomás
"""
_WOMEN = """
    alicia ana andrea beatriz camila carla carmen clara claudia cristina elena eva gabriela inés irene isabel juana
    julia laura lola lucía luisa maría marta mary mónica natalia paula pilar raquel rosa sara silvia sofía teresa
    valeria
"""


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
GIVEN_NAMES = dict.fromkeys(_WOMEN.split(), 1) | dict.fromkeys(_MEN.split(), -1)


def gender_of(text: str) -> Gender | None:
    """Tell whom a text mostly speaks of, by gender words and common given names."""
    lean = 0
    for word in WORD.findall(text):
        form = lowered(word)
        lean += (form in FEMALE_WORDS) - (form in MALE_WORDS) + word[0].isupper() * GIVEN_NAMES.get(form, 0)
    return None if not lean else "female" if lean > 0 else "male"
