"""The contexts that a chat model's reply offers, without what the model says around them."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress

import msgspec

from cotext_corpus.spanish.words import count_words

_THOUGHTS = re.compile(r"\A.*</think>", re.S)
# Asterisks that stand alone in a line are a gap, and stay to be reported.
_MARKUP = re.compile(
    r"```\w*|`|(?<![ *])\*\*++|(?<!\*)\*\*++(?![ .,])|(?<= )\*\*(?!\*)|(?<!_)__(?=\w)(?!_)|(?<=[^\s_])__(?!_)"
    r"|^[ \t]*+(?:#++|>)[ \t]|^[-*=]{3,}+$",
    re.M,
)
_ITALICS = re.compile(r"(?<![\w*])\*([^\s*][^*\n]*+)(?<=\S)\*")
_TAGGED = re.compile(r"<(contexto?|respuesta)>([^<]*+)</\1>", re.I)
_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u2060\ufeff"))
_QUOTES = {'"': '"', "“": "”", "«": "»", "'": "'", "‘": "’", "*": "*", "_": "_"}
_QUOTED = re.compile(r"""["][^"]{0,400}"|“[^”]{0,400}”|«[^»]{0,400}»|(?<!\w)['‘][^'’]{0,400}['’](?!\w)""")

_ASSENT = (
    r"(?:¡?(?:claro(?: que sí)?|por supuesto|desde luego|de acuerdo|con (?:mucho )?gusto|entendido|perfecto|vale"
    r"|hola|sure|certainly|of course|ok(?:ay)?|(?:con (?:mucho )?gusto )?(?:te ayudo|puedo ayudarte)(?: con eso)?"
    # A reply to a correction opens with an apology.
    r"|tienes? (?:toda la )?razón|(?:lo siento|lamento|perdón|perdona|(?:mis |pido )?disculpas?|disculpe)"
    r"(?:(?: por)? (?:el error|los errores|la confusión|el malentendido)(?: anterior)?)?"
    r")(?:\s*[!.,]\s*|\s(?=aqu[íi] )))"
)
_OFFERS = (
    r"aqu[íi] (?:te|les?|tien\w+|est[áa]n?|van?|hay)|a continuación|te (?:propongo|presento|dejo|ofrezco|sugiero)"
    r"|he (?:aquí|escrito|creado|generado)|here(?: is| are|['’]s)|est[eoa]s? (?:es|son|podrían?|serían?)"
    r"|(?:un|el|dos|tres|algunos)(?: posibles?| buen| siguientes?)? (?:contextos?|opciones)|una (?:posible )?opción"
    r"|para (?:la|esta|esa) (?:oración|frase)"
)
_OF_THE_TASK = (
    r"\b(?:contextos?(?! de (?!la (?:oración|frase)|ejemplo|\d|menos|no más))|contexts?|palabras (?:prohibidas|clave)"
    r"|(?:la|tu|esa|esta) (?:oración|frase)(?! que (?!(?:me )?(?:has|diste|pro|indic|p[ei]d|mencion|quieres)))"
    r"|cumplen? (?:con )?(?:las reglas|los requisitos))\b"
)
_OF_OPTIONS = r"\b(?:opci[oó]n(?:es)?|options?|alternativas?|propuestas?|versi[oó]n(?:es)?|ejemplos?)(?: \w+){0,2}:"
_CLAUSE = "[^:.!?]{0,300}"
_STORYS_CONTEXT = r"el contexto (?!para|que|de la (?:oración|frase)|podr|ser|es\b|previo|anterior)"
_UP_TO_COLON = rf"(?!{_STORYS_CONTEXT})(?={_CLAUSE}(?:{_OF_OPTIONS}|{_OF_THE_TASK})){_CLAUSE}:"
_UP_TO_STOP = rf"(?!el contexto)(?={_CLAUSE}{_OF_THE_TASK}){_CLAUSE}(?:[.!]|$)"
_HERE_IT_IS = r"aqu[íi] (?:l[oa]s? )?(?:tienes?|est[áa]|van?)(?: de nuevo)?[:.!]"
# A story may open with "Aquí hay", "Claro," or "El contexto" too, so a preamble must also speak of the task.
_PREAMBLE = re.compile(rf"{_ASSENT}*(?:(?=(?:{_OFFERS})\b)(?:{_UP_TO_COLON}|{_UP_TO_STOP})|{_HERE_IT_IS})", re.I)
_OPENING = re.compile(rf"{_ASSENT}|(?:{_OFFERS})\b", re.I)
_EXCLAMATION = re.compile(r"¡(?:Claro(?: que sí)?|Por supuesto|Con (?:mucho )?gusto)! (?=[A-ZÁÉÍÓÚÑ\"“«])")
_ONLY_ASSENT = re.compile(rf"{_ASSENT}+", re.I)
_ORDINAL = r"(?:primer[oa]?|segund[oa]|tercer[oa]?|otr[oa]|posible|nuev[oa])"
# The prompt asks for one context about a woman and one about a man, and models say which is which.
_GENDER = (
    r"(?:(?:con|para|sobre|de) )?(?:una? )?(?:(?:protagonista|personaje|género) )?"
    r"(?:mujer|hombre|femenin[oa]|masculin[oa]|neutr[oa])"
)
_LABEL = re.compile(
    rf"(?:{_ORDINAL} )?(?:contexto|opci[oó]n|alternativa|propuesta|versi[oó]n|borrador|respuesta|context|option|answer"
    r"|texto(?= previo| anterior)|o bien(?=:))"
    r"(?: (?:(?:previ|generad|propuest|sugerid|lingüístic|corregid|revisad|reescrit|alternativ)[oa]"
    r"|anterior|posible|final))?"
    rf"(?: ?#?(?:\d{{1,2}}|(?:[a-e]|uno|dos|tres)\b))?(?: {_GENDER})?"
    rf"(?: (?:para|de) la (?:oración|frase)(?: (?:{_QUOTED.pattern}))?)?"
    r"(?: ?\([^()]{0,40}\))? ?(?::|[.)](?=\s)|[-–—] |$)",
    re.I,
)
_WHO = re.compile(rf"(?i:\({_GENDER}\):?|{_GENDER} ?:)(?=$| [^a-záéíóúñ])")
_NUMBER = re.compile(
    r"(?:\(?(?:\d{1,2}|[a-eA-E])\)|\d{1,2}(?:\.-?|:| -(?! \d))|\d\ufe0f?\u20e3|[•*])(?:\s|$)"
    r"|\d{1,2}[.)](?=[A-ZÁÉÍÓÚÑ¿¡\"“«])"
)
_DASH = re.compile(r"[-–]\s")
_ECHO = re.compile(r"(?:oraci[oó]n|frase|sentence|palabras (?:prohibidas|clave)|keywords)(?: \w+){0,2} ?:", re.I)
_REMARK = re.compile(
    r"\(?(?:nota|note|explicaci[oó]n) ?:|¡?espero haber(?:te|le) ayudado|i hope (?:this|that|it) helps|let me know if"
    # Within a line, a hope may be the story's own.
    r"|^¡?espero que (?:te|les?|est\w+|sean?)\b|¡?espero que (?:est\w+ |este contexto )?(?:te sirvan?(?=[.!]|$)"
    r"|te ayuden?(?=[.!]|$)|(?:te |le )?(?:sea|resulte)n? (?:útil|de ayuda|de utilidad))"
    r"|(?:est(?:e|os)|ambos) contextos? (?:no |cumpl|tiene|evita|introduce|es\b|son\b|describe|prepara|sugiere)"
    r"|en este contexto,? la (?:oración|frase)|¿(?:te )?puedo ayudar\w* (?:con|en) algo más\?(?!,| —)"
    r"|^en este contexto,|oración(?: original)? ?:|[^.!?]{0,120}\bpalabras prohibidas\b"
    r"|\(?(?:(?:número|total|conteo|recuento) de )?palabras ?: ?\d"
    r"|(?:cada (?:un[oa]|contexto)|amb[oa]s|(?:el|est(?:e|os)) (?:con)?textos?) [^.!?]{0,80}\b\d\d? palabras"
    r"|^(?:si |¿)(?:necesitas|quieres|deseas|te gustaría) (?:algo más|otras? (?:versi|opci|alternativa))"
    r"|¿(?:quieres|necesitas|deseas|te gustaría) que (?:te |lo )?(?:escriba|genere|proponga|ajuste|modifique)"
    r"|(?:si |¿)(?:necesitas|quieres|deseas) (?:otro contexto|más (?:opciones|contextos))",
    re.I,
)
_AFTER_SENTENCE = re.compile(r"""(?<=[.!?…"”»])\s(?=\S)""")
_TAIL = re.compile(rf"(?:[(\[](?:total:? )?\d{{1,3}} (?:palabras|words)[)\]]|(?<=[.!?] )\({_GENDER}\))\.?$", re.I)
_SEVERAL = re.compile(r"\b(?:contextos|opciones|alternativas|propuestas|versiones|contexts|options)\b", re.I)
_SHORTEST_OPTION = 6

_JsonOptions = list[str | dict[str, str | int]]


def offered_contexts(reply: str, asked: int = 1) -> list[str]:
    """Give each context on one line. A reply that holds none gives one that is empty.

    A reply with no marks, and as many long lines as contexts were `asked` for, has one on each line.
    """
    text = _THOUGHTS.sub("", unicodedata.normalize("NFC", reply).translate(_INVISIBLE))
    text = _ITALICS.sub(r"\1", _MARKUP.sub("", _TAGGED.sub(r"\n• \2\n", text)))
    lines = [" ".join(line.split()) for line in (_from_json(text) or text).splitlines()]
    options = _options([line for line in lines if line])
    if len(options) == 1 and len(options[0]) == asked and min(map(count_words, options[0])) >= _SHORTEST_OPTION:
        options = [[line] for line in options[0]]
    contexts = (_unwrapped(" ".join(option)) for option in options)
    return list(dict.fromkeys(filter(None, contexts))) or [""]


def _from_json(text: str) -> str | None:
    with suppress(msgspec.DecodeError, RecursionError):
        value = msgspec.json.decode(text, type=dict[str, str | int | _JsonOptions] | _JsonOptions)
        fields = value if isinstance(value, dict) else {"contexts": value}
        found = next((found for key, found in fields.items() if key.lower().startswith("context")), "")
        if not isinstance(found, list):
            return str(found)
        texts = (
            max(map(str, each.values()), key=len, default="") if isinstance(each, dict) else each for each in found
        )
        return "\n".join(f"• {option}" for option in texts)
    return None


def _options(lines: list[str]) -> list[list[str]]:
    options: list[list[str]] = [[]]
    announces_several = False
    # Short lines with dashes or speakers are a dialogue.
    turns = (line for line in lines if _DASH.match(line) or (_WHO.match(line) and not _WHO.fullmatch(line)))
    has_bullets = all(count_words(line) >= _SHORTEST_OPTION for line in turns)
    is_echo = is_remark = False
    for position, line in enumerate(lines):
        # Only the next option ends a remark, which may hold a list of its own.
        if is_remark and (number := _number_of(line)) != sum(map(bool, options)) + 1:
            if number is None:
                continue
            break
        if is_echo or _ECHO.match(line):
            is_echo = line.endswith(":")
            continue
        if not any(options):
            rest = _after_preamble(line, is_last=position == len(lines) - 1)
            announces_several |= bool(_SEVERAL.search(line[: len(line) - len(rest)]))
            line = rest
        for piece in _inline_options(line):
            body = _after_marks(piece, bullets=has_bullets or announces_several)
            if body != piece or announces_several or (_is_quoted(body) and options[-1] and _is_quoted(options[-1][-1])):
                _open_option(options)
            kept = _before_remark(body) or ("" if any(options) else body)
            options[-1] += filter(None, [kept])
            if is_remark := kept != body:
                break
    return options


def _open_option(options: list[list[str]]) -> None:
    """What stood before the first mark may have been an introduction."""
    if len(options) == 1 and options[0] and (_OPENING.match(options[0][0]) or options[0][-1][-1] == ":"):
        options[0].clear()
    options.append([])


def _number_of(line: str) -> int | None:
    mark = _LABEL.match(line) or _NUMBER.match(line)
    digits = re.search(r"\d\d?", mark[0]) if mark else None
    return int(digits[0]) if digits else None


def _after_preamble(line: str, *, is_last: bool) -> str:
    promises = ":" not in line and "palabras prohibidas" in line and (_OPENING.match(line) or _REMARK.match(line))
    if (promises or _ONLY_ASSENT.fullmatch(line)) and not is_last:
        return ""
    # The sentence that a preamble quotes has stops of its own.
    masked = _QUOTED.sub(lambda quoted: "·" * len(quoted[0]), line)
    if preamble := _PREAMBLE.match(masked):
        return line[preamble.end() :].strip()
    introduces = _OPENING.match(masked) or re.search(_OF_THE_TASK, masked, re.I)
    if introduces and masked.endswith(":") and not is_last and not _LABEL.match(line):
        return ""
    if exclamation := _EXCLAMATION.match(line):
        return line[exclamation.end() :]
    assent = _ONLY_ASSENT.match(line)
    return line[assent.end() :] if assent and _LABEL.match(line, assent.end()) else line


def _inline_options(line: str) -> Iterator[str]:
    """Cut "1. Llovía. 2. Nevaba." before each mark."""
    start = 0
    if _LABEL.match(line) or _NUMBER.match(line):
        for gap in _AFTER_SENTENCE.finditer(line):
            is_marked = _LABEL.match(line, gap.end()) or _NUMBER.match(line, gap.end())
            if is_marked and gap.start() - start > _SHORTEST_OPTION:
                yield line[start : gap.start()]
                start = gap.end()
    if line:
        yield line[start:]


def _after_marks(line: str, *, bullets: bool) -> str:
    for mark in (_DASH, _NUMBER, _LABEL, _WHO) if bullets else (_NUMBER, _LABEL):
        if found := mark.match(line):
            line = line[found.end() :].strip()
    return line


def _before_remark(line: str) -> str:
    starts = [0, *(gap.end() for gap in _AFTER_SENTENCE.finditer(line))]
    return next((line[:start].rstrip() for start in starts if _REMARK.match(line, start)), line)


def _is_quoted(text: str) -> bool:
    text = text.removesuffix(".")
    return len(text) > 2 and _QUOTES.get(text[0]) == text[-1] and text[-1] not in text[1:-1]


def _unwrapped(context: str) -> str:
    context = _TAIL.sub("", context).strip()
    while _is_quoted(context):
        inner = context.removesuffix(".")[1:-1].strip()
        context = inner + "." if context.endswith(".") and inner[-1:].isalnum() else inner
    return context
