import pytest
from hypothesis import given
from hypothesis import strategies as st

from cotext_corpus.checking.replies import offered_contexts

A, B = "Ana llevaba todo el día sin comer nada.", "Luis había corrido diez kilómetros. Estaba agotado."


@pytest.mark.parametrize(
    "reply",
    [
        f"Aquí tienes un contexto relacionado para la frase 'Tengo mucha hambre estos días':\n\n{A}",
        f"Aquí tienes un contexto para la frase 'Tengo hambre. ¿Y tú?': {A}",
        f"Aquí tienes un contexto para la oración «Tengo hambre.»: {A}",
        f"¡Claro! Aquí tienes un posible contexto. {A}",
        f"¡Claro!\n{A}",
        f"¡Por supuesto! {A}",
        f"Aquí tienes lo que me pediste:\n\n{A}",
        f"Claro, aquí tienes:\n{A}",
        f"Claro que sí, con gusto. Este sería un contexto adecuado:\n{A}",
        f"Un contexto que podría preceder a la oración es:\n\n> {A}",
        f"El contexto podría ser: {A}",
        f"Sure, here's a context for the sentence:\n{A}",
        f"Para escribir este contexto he evitado las palabras prohibidas:\n{A}",
        f"**Contexto:**\n\n“{A}”",
        f"### Contexto\n{A}\n\n---\n**Oración:** Tengo hambre.",
        f"Oración: Tengo hambre.\nPalabras prohibidas: hambre\nContexto: {A}",
        f"{A}\n\nEspero que te sirva. ¡Suerte!",
        f"{A} ¡Espero que te sea útil!",
        f"Aquí tienes un contexto:\n{A}\n\nEspero que te guste.",
        f"{A}\n\nNota: no usa las palabras prohibidas.",
        f"{A}\n¿Quieres que genere otro?",
        f"«{A[:-1]}». (8 palabras)",
        f'```json\n{{"contexto": "{A}"}}\n```',
        f"<think>Hay que evitar: hambre.</think>{A}",
        f"\ufeff {A}\r\n",
        f"¡Con gusto te ayudo!\n\n{A}",
        f"Tienes razón, disculpa. Aquí tienes una versión corregida:\n{A}",
        f"Lo siento por el error. Aquí tienes un nuevo contexto: {A}",
        f"Disculpa el error.\n\n{A}",
        f"Claro aqui tienes un contexto: {A}",
        f"Contexto revisado: {A}",
        f"Nuevo contexto: {A}",
        f"Claro, sin problema. Evitaré las palabras prohibidas.\n{A}",
        f"Aquí tienes un contexto de 8 palabras: {A}",
        f"Aquí tienes algo para la frase que me diste: {A}",
        f"*Contexto:* {A}",
        f'Contexto para la oración "Tengo hambre": {A}',
        f"Contexto: {A} Oración: Tengo hambre.",
        f"<contexto>{A}</contexto>",
        f"`{A}`",
        f"{A}\n\nEste texto no usa las palabras prohibidas.",
        f"{A}\n\nNúmero de palabras: 8",
        f"{A}\n\nSi necesitas algo más, házmelo saber.",
        f"{A}\n\n¿Te gustaría otra versión?",
        f"{A}\n\n*Nota: es breve.*",
        f"{A}\n\nEn este contexto, Ana tiene hambre.",
        f"{A}\n\nExplicación:\n1. Presenta a Ana.\n2. Sugiere que tiene hambre.",
    ],
)
def test_what_the_model_says_around_a_context_is_stripped(reply):
    assert offered_contexts(reply) == [A]


@pytest.mark.parametrize(
    "reply",
    [
        f"1. {A}\n2. {B}",
        f"1) {A} 2) {B}",
        f"Opción 1: {A} Opción 2: {B}",
        f"Te propongo dos:\n- {A}\n- {B}",
        f"Claro, tengo un par de ideas.\n\n1. {A}\n2. {B}",
        f"**Contexto 1 (mujer):** {A}\n\n**Contexto 2 (hombre):** {B}\n\nAmbos contextos cumplen las reglas.",
        f"Aquí tienes dos opciones:\n\n{A}\n\n{B}",
        f'"{A}"\n"{B}"',
        f"{A}\n\nOtra opción:\n{B}",
        f'["{A}", "{B}"]',
        f'{{"contextos": [{{"id": 1, "texto": "{A}"}}, {{"id": 2, "texto": "{B}"}}]}}',
        f"Mujer: {A}\nHombre: {B}",
        f"1. (Mujer) {A}\n2. (Hombre) {B}",
        f"1. **Mujer:** {A}\n2. **Hombre:** {B}",
        f"1. {A} (mujer)\n2. {B} (hombre)",
        f"Contexto con protagonista femenina:\n{A}\n\nContexto masculino:\n{B}",
        f"Opción 1 - Mujer:\n{A}\nOpción 2 - Hombre:\n{B}",
        f"Opción uno: {A}\nOpción dos: {B}",
        f"1.{A}\n2.{B}",
        f"1️⃣ {A}\n2️⃣ {B}",
        f"{A}\n\nO bien:\n\n{B}",
        f"1. {A}\nExplicación: tiene hambre.\n2. {B}\nExplicación: ha corrido.",
        f"Aquí tienes dos contextos:\n1. {A}\n2. {B}\n\nCada uno tiene menos de 45 palabras.",
    ],
)
def test_several_contexts_are_told_apart(reply):
    assert offered_contexts(reply) == [A, B]


@pytest.mark.parametrize(
    "context",
    [
        "Claro, nadie la había avisado del cambio de planes.",
        "¡Claro! —dijo Ana—. Nadie la había avisado.",
        "Aquí hay un problema: nadie ha traído las llaves.",
        "El contexto económico era malo: cerraban fábricas cada semana.",
        "Esta es la única opción que me queda: vender el coche.",
        "Una opción era vender el coche: la otra, pedir un préstamo.",
        "Aquí tienes tu café, dijo el camarero. Le di las gracias.",
        "Le he comprado un regalo a mi madre. Espero que le guste.",
        "Le he prestado mi abrigo a Juan. Espero que le sirva para el viaje.",
        "«Ven», dijo ella, y él contestó: «Voy».",
        "- ¿Vienes?\n- No puedo.",
        "Eran las 8. 3 personas esperaban ya en la puerta.",
        "Llovía mucho.\n\nAna buscó un paraguas.",
        "Hombre: ¿Vienes?\nMujer: No puedo.",
        "Lo siento, llegué tarde porque perdí el autobús.",
        "Tienes razón. Nadie la había avisado del cambio.",
        "Esta es la frase que mi abuela repetía siempre. Nunca la olvidé.",
        "Un contexto de crisis obligó a cerrar la fábrica. Todos se fueron.",
        "3 - 0 era el marcador al descanso.",
        "Ana pagó el pan. ¿Puedo ayudarle en algo más?, dijo el vendedor.",
        "Cerraban fábricas cada semana. En este contexto, nadie compraba casas.",
        "Esperaba a *** en la estación.",
    ],
)
def test_a_context_that_only_looks_like_a_reply_stays_whole(context):
    assert offered_contexts(context) == [" ".join(context.split())]


def test_unmarked_lines_are_contexts_where_so_many_were_asked_for():
    assert offered_contexts(f"{A}\n{B}", asked=2) == [A, B]
    assert offered_contexts(f"Llovía.\n{B}", asked=2) == [f"Llovía. {B}"]
    assert offered_contexts(f"1. {A}\n{B}", asked=2) == [f"{A} {B}"]


@given(st.lists(st.sampled_from(["1.", "Contexto:", '"', "\n", "-", "**", "Claro.", "Nota:", A, " ", "[", "«", "»"])))
def test_any_reply_offers_contexts_of_one_line(pieces):
    contexts = offered_contexts("".join(pieces))
    assert contexts
    assert all(context == " ".join(context.split()) for context in contexts)
