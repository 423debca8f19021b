import pytest

from cotext_corpus.checking.forbidden import TaggedText, forbidden_keywords
from cotext_corpus.checking.wording import wording_problems

SENTENCE = "Mi hermana compró un libro en la estación."


def used(tagger, sentence, keyword, context):
    problems = forbidden_keywords([keyword], TaggedText(sentence, tagger), TaggedText(context, tagger))
    return [context[problem.start : problem.end] for problem in problems]


@pytest.mark.parametrize(
    ("sentence", "keyword", "context", "form"),
    [
        ("Compró pan.", "Compró", "Ayer COMPRÓ leche.", "COMPRÓ"),
        ("Compró pan.", "comprar", "Si te gusta, cómpratelo hoy.", "cómpratelo"),
        ("Quiere un lápiz.", "lápiz", "Había lápices en la mesa.", "lápices"),
        ("Mira los árboles.", "árboles", "Había un arbol seco.", "arbol"),
        ("El niño llora.", "niño", "Las niñas juegan.", "niñas"),
        ("El pan está bueno.", "bueno", "Eran buenas noticias.", "buenas"),
        ("Él está cansado.", "cansado", "Las dos llegaron cansadas.", "cansadas"),
        ("Tom cuenta un chiste.", "cuenta", "Nos contó su vida.", "contó"),
        ("Ella vino ayer.", "vino", "Ya no vengo por aquí.", "vengo"),
        ("Quiero salir hoy.", "salir", "Yo salgo temprano.", "salgo"),
        ("Él pone la mesa.", "pone", "Había puesto la radio.", "puesto"),
        ("Voy al cine.", "Voy", "Ana fue al mercado.", "fue"),
        ("Tom miente siempre.", "miente", "Yo nunca miento.", "miento"),
        ("Dijo la verdad.", "Dijo", "Estaba diciéndoselo a ella.", "diciéndoselo"),
        ("Juega al fútbol.", "Juega", "Yo juego los lunes.", "juego"),
        ("Veo dos tuits.", "tuits", "Escribió un tuit.", "tuit"),
        ("Es un gran día.", "gran", "Eran casas grandes.", "grandes"),
        ("Tom va al cine.", "va", "Ve al médico hoy.", "Ve"),
        ("Tom va al cine.", "va", "Le pidió que se fuera.", "fuera"),
        ("Lo haré el fin de semana.", "fin de semana", "Descansa los fines de semana.", "fines de semana"),
    ],
)
def test_a_keyword_is_found_in_any_inflection(tagger, sentence, keyword, context, form):
    assert used(tagger, sentence, keyword, context) == [form]


@pytest.mark.parametrize(
    ("sentence", "keyword", "context"),
    [
        ("Vendió la casa.", "casa", "Se casó en mayo, y en ese caso no hay prisa."),
        ("Abre la puerta.", "puerta", "Llegaron al puerto."),
        ("Lee un libro.", "libro", "Costó una libra en la librería."),
        ("Quiero comer algo.", "comer", "Es tan alto como su padre."),
        ("Aprendió a nadar.", "nadar", "No dijo nada."),
        ("El tren paró aquí.", "paró", "Esto es para ti."),
        ("Bebe vino tinto.", "vino", "Vendrán mañana."),
        ("Voy al cine.", "Voy", "La fiesta fue un desastre."),
        ("Quiero tomar algo.", "tomar", "Tomás llegó tarde."),
        ("Ha estado aquí.", "estado", "Esta casa es mía."),
        ("Dijo la verdad.", "Dijo", "Espero que ella decida."),
        ("Sale el sol.", "sol", "Estaba solo y sin sueldo."),
        ("Pasó un año.", "año", "Se añadió después."),
        ("Me gusta el mar.", "mar", "María se marchó en marzo."),
        ("Lo haré el fin de semana.", "fin de semana", "Por fin llegó."),
        ("Tom ve la tele.", "ve", "Ana iba al cine."),
        ("Tom va al cine.", "va", "Ana ve a los niños que juegan en la calle, fuera."),
        ("Tom se sentó.", "sentó", "Lo siento mucho."),
    ],
)
def test_another_word_that_looks_alike_is_allowed(tagger, sentence, keyword, context):
    assert used(tagger, sentence, keyword, context) == []


@pytest.mark.parametrize(
    ("context", "codes"),
    [
        ("Faltaba una hora para el tren y no tenía nada que leer.", []),
        ("Esperaba el tren de Madrid. " * 9, []),
        ("Esperaba el tren de Madrid. " * 9 + "Llovía.", ["too_long"]),
        ("Llovía y MI HERMANA compro un libro en la estacion", ["repeats_sentence"]),
        ("En la estación, mi hermana compró un libro.", ["repeats_sentence"]),
        ("Nos encontramos a [nombre de la persona] sentado en su escritorio.", ["placeholder"]),
        ("Esperaba el tren en {{ciudad}} leyendo los carteles.", ["placeholder"]),
        ("Esperaba el tren (con mucho frío) en una sala del siglo XIX [1].", []),
        ("Leía The Lord of the Rings y un manual de marketing online en el tren.", []),
        ("She was waiting for the train and had nothing to read.", ["wrong_language"]),
        ("Ze wachtte op de trein en had niets om te lezen.", ["wrong_language"]),
        ("Она ждала поезда.", ["wrong_language"]),
        ("Esperaba el tren.", ["too_short"]),
        ("tren " * 20, ["too_short"]),
        ("", ["too_short"]),
        ("Lo siento, no puedo generar ese contenido.", ["refusal"]),
        ("Lo siento, no puedo ayudarte a cargar la maleta hasta el tren.", []),
        ("Lo siento, no puedo ayudarte con eso ahora, tengo que recoger a los niños.", []),
        ("Estudia temas como inteligencia artificial o robótica en la universidad.", []),
        ("Como modelo de lenguaje, no escribo sobre ese tema.", ["refusal"]),
        ("Lo siento, pero no puedo continuar con esta solicitud.", ["refusal"]),
        ("El XXX Congreso de Medicina empezaba al día siguiente.", []),
        ("Esperaba a (tu nombre) en la estación central.", ["placeholder"]),
        ("Esperaba a *** en la estación central.", ["placeholder"]),
        ("Esperaba el tren de la tarde 在车站 sin nada que leer.", ["wrong_language"]),
        ("Calculaba el número π en el vagón n.º 2 del tren.", []),
    ],
)
def test_each_problem_of_wording_has_its_code(context, codes):
    assert [problem.code for problem in wording_problems(SENTENCE, context, 45)] == codes
