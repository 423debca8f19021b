"""Words, as they are found, compared and counted."""

import re
import unicodedata

_LETTERS = r"[^\W_](?:[^\W_]|[\u0300-\u036f])*+"
WORD = re.compile(_LETTERS)
TOKEN = re.compile(rf"\d++(?:[.,:]\d++)++|{_LETTERS}|\S")
# Such signs are read aloud, so "un 5 %" has three words.
_SPOKEN = re.compile(r"[^\W_]|[%€$£&]")

STOP_WORDS = frozenset(
    """
    el la lo los las un una unos unas al del a ante bajo con contra de desde durante en entre hacia hasta mediante
    para por según sin sobre tras y e ni o u pero sino aunque porque pues que si como cuando donde mientras
    qué cómo cuándo dónde adónde quién quiénes cuál cuáles cuánto cuánta cuántos cuántas quien quienes cual cuales
    cuyo cuya cuyos cuyas cuanto cuanta cuantos cuantas yo tú vos él ella ello usted ustedes nosotros nosotras vosotros
    vosotras ellos ellas me te se nos os le les mí ti sí conmigo contigo consigo mi mis tu tus su sus mío mía míos
    mías tuyo tuya tuyos tuyas suyo suya suyos suyas nuestro nuestra nuestros nuestras vuestro vuestra vuestros
    vuestras este esta esto estos estas ese esa eso esos esas aquel aquella aquello aquellos aquellas éste ésta ése ésa
    algo alguien algún alguno alguna algunos algunas nada nadie ningún ninguno ninguna cada cualquier cualquiera todo
    toda todos todas otro otra otros otras mismo misma mismos mismas tal tales tan tanto tanta tantos tantas mucho
    mucha muchos muchas poco poca pocos pocas varios varias ambos ambas uno demás demasiado bastante más menos muy
    no ya aún aun así también tampoco solo sólo casi aquí ahí allí allá acá ahora luego entonces antes después además
    bien quizá quizás
    ser soy eres es somos sois son era eras éramos erais eran fui fuiste fue fuimos fuisteis fueron seré serás será
    seremos serán sería serías seríamos serían sea seas seamos sean fuera fueras fueran fuese sido siendo
    estar estoy estás está estamos estáis están estaba estabas estábamos estaban estuve estuviste estuvo estuvimos
    estuvieron estaré estarás estará estaremos estarán estaría estarían esté estés estemos estén estuviera estando
    haber he has ha hemos habéis han hay había habías habíamos habían hubo habré habrá habrán habría habrías habríamos
    habrían haya hayas hayamos hayan hubiera hubieras hubiéramos hubieran hubiese habido habiendo
    """.split()
)


def lowered(word: str) -> str:
    return unicodedata.normalize("NFC", word).lower()


def words_of(text: str) -> list[str]:
    return WORD.findall(lowered(text))


def count_words(text: str) -> int:
    """Count as a word processor does, but for punctuation that stands alone."""
    return sum(1 for chunk in text.split() if _SPOKEN.search(chunk))
