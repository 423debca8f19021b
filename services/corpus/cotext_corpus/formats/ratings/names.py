"""What the name of a column or a row says about it, in English, Spanish, German and Italian."""

import re
import unicodedata
from typing import Literal

Role = Literal[
    "item", "id", "text", "rater", "score", "remark", "statistic", "maybe_statistic", "extreme", "one_item", "one_rater"
]
"""The first six head a column of such things. `one_item` and `one_rater` are names such as "Q3" and "Juez B"."""
SUMMARY_ROLES = ("statistic", "maybe_statistic", "extreme")

_ITEM = set("item items stimulus estimulo stimolo reiz question pregunta frage domanda".split())
_TEXT = set(
    """sentence oracion frase satz text texto testo context contexto kontext contesto keywords
    word palabra wort parola""".split()
)
_ID = set("id n no nr num number numero nummer index indice code codigo codice row fila zeile riga unnamed".split())
_RATER = set(
    """rater raters annotator judge participant subject respondent reviewer evaluator worker coder
    anotador anotadora evaluador evaluadora juez jueza participante sujeto informante revisor
    bewerter bewerterin beurteiler teilnehmer teilnehmerin proband versuchsperson gutachter
    valutatore valutatrice annotatore giudice partecipante soggetto""".split()
)
_SCORE = set(
    """score scores rating ratings value response puntuacion calificacion valoracion valor nota respuesta
    bewertung wert note urteil antwort punteggio voto valutazione valore giudizio risposta""".split()
)
_COMMENT = set(
    """comment comments notes remark remarks comentario comentarios notas observaciones kommentar kommentare
    bemerkung bemerkungen anmerkung anmerkungen notizen commento commenti osservazioni
    confidence certainty confianza seguridad sicherheit konfidenz confidenza sicurezza""".split()
)
_FACT = set(
    """age group condition list order length words time date year timestamp duration seconds rt trial block batch
    frequency freq zipf letters characters chars syllables phonemes tokens valid sex gender education session version
    frecuencia letras caracteres silabas valido sexo genero sesion
    frequenz haufigkeit buchstaben zeichen silben gultig geschlecht sitzung
    frequenza lettere caratteri sillabe sesso genere sessione
    edad grupo condicion lista orden longitud palabras tiempo fecha duracion
    alter gruppe bedingung liste reihenfolge lange worter zeit datum dauer
    eta gruppo condizione ordine lunghezza parole tempo data durata""".split()
)
_STATISTIC = set(
    """mean means average avg median sum total totals subtotal overall sd std stdev stddev deviation variance count
    minimum maximum alpha kappa agreement correlation
    media medias promedio mediana suma totales desviacion desv varianza recuento minimo acuerdo
    mittelwert mittel durchschnitt schnitt summe gesamt insgesamt gesamtsumme gesamtergebnis standardabweichung stabw
    varianz anzahl somma totale totali deviazione scarto conteggio""".split()
)
# These may also be someone's initials, or a score that was agreed on.
_MAYBE_STATISTIC = set(
    """m md mdn mw ds dt se sem cv ci iqr var dev z log rank range mode diff difference gold consensus final result
    rango moda diferencia consenso resultado rang spannweite differenz konsens ergebnis differenza risultato""".split()
)
# Max, Min, Máximo and Massimo are given names too.
_EXTREME = set("min max maximo massimo".split())
_FILLERS = set(
    """of the per all name de del la el por nombre der des pro di della per nome
    standard st estandar tipica grand general generale geometric geometrica geometrisches""".split()
)
_KNOWN = _ITEM | _TEXT | _RATER | _SCORE | _FACT | _STATISTIC | _MAYBE_STATISTIC | _EXTREME
_STATISTIC_SIGNS = {"Σ", "∑", "Ø", "ø", "⌀", "σ", "μ", "µ", "x̄", "α"}
_HEADINGS: tuple[tuple[set[str], Role], ...] = ((_SCORE, "score"), (_RATER, "rater"), (_ITEM, "item"), (_TEXT, "text"))
_RATER_STEMS, _ITEM_STEMS = {"r", "j", "vp", "pp", "ann", "eval"}, {"q", "i", "it"}
_LONGEST_NAME = 4
_FORM_COLUMN = re.compile(
    "timestamp|marcatemporal|zeitstempel|informazionicronologiche|(?:response|respondent|submission|worker|prolific)p?id"
    "|(?:start|end|completion|submit|recorded)(?:date|time)|e?mail(?:address)?"
)


def role_of(name: str) -> Role | None:
    if name in _STATISTIC_SIGNS:
        return "statistic"
    words = _words(name)
    if name.endswith(" N") and words[0] in _RATER:
        return "one_rater"
    if not (core := [word for word in words if word not in _FILLERS and word not in _ID]):
        return "id" if name == "#" or _ID.intersection(words) else None
    if all(word in _KNOWN or word.isdigit() for word in core) and (role := _known_role(core)):
        return role
    if len(words) > _LONGEST_NAME or (len(words) > 2 and name.endswith((".", "?", "!")) and len(words[-1]) > 3):
        return "one_item"
    if _COMMENT.intersection(core):
        return "remark"
    if _STATISTIC.intersection(core) or {"z", "log"}.intersection(core):
        return "maybe_statistic"
    is_numbered = len(core) == 2 and core[1].isdigit()
    if core[0] in _RATER or (is_numbered and core[0] in _RATER_STEMS):
        return "one_rater"
    return "one_item" if core[0] in _ITEM | _TEXT or (is_numbered and core[0] in _ITEM_STEMS) else None


def is_of_a_form(name: str) -> bool:
    """Whether it heads a column that survey tools add, whose files have a row for each respondent."""
    return bool(_FORM_COLUMN.fullmatch("".join(_words(name))))


def _known_role(words: list[str]) -> Role | None:
    if _STATISTIC.intersection(words):
        return "statistic"
    if any(map(str.isdigit, words)):
        return None
    if _EXTREME.intersection(words):
        return "extreme"
    if _MAYBE_STATISTIC.intersection(words):
        return "maybe_statistic"
    if _FACT.intersection(words):
        return "remark"
    if _RATER.intersection(words) and _ITEM.intersection(words):  # A corner such as "rater / item".
        return "id"
    return next((role for names, role in _HEADINGS if names.intersection(words)), None)


def _words(name: str) -> list[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name[:200])
    return re.findall(r"[^\W\d_]+|\d+", re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", spaced)).casefold())
