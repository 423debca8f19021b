"""What the model is told, in Spanish, so that it answers in Spanish."""

from collections.abc import Sequence

from cotext.api.corpus import ContextProblem, ProblemCode
from cotext_corpus.checking.checker import Candidate
from cotext_corpus.spanish.words import words_of

_COMPLAINTS: dict[ProblemCode, str] = {
    "forbidden_keyword": "usa una palabra prohibida",
    "too_long": "tiene más de {max_words} palabras",
    "repeats_sentence": "repite la oración",
    "paraphrases_sentence": "dice lo mismo que la oración con otras palabras",
    "placeholder": "deja un hueco por rellenar",
    "wrong_language": "no está en español",
    "too_short": "es demasiado corto y dice muy poco",
    "unrelated": "no guarda relación con la oración",
    "refusal": "no es un contexto, sino una negativa",
    "cut_off": "quedó cortado antes del final",
    "repeats_prompt": "copia las instrucciones",
}
_LONGEST_QUOTE = 80
_TASK_WORDS = {"oración", "contexto", "contextos", "palabra", "palabras", "reglas", "huecos", "comentarios"}
_ECHOED_WORDS = 4


def first_prompt(sentence: str, keywords: Sequence[str], max_words: int, candidates: int) -> str:
    """State the publication's four constraints: what a context is, no paraphrase, no keyword, and the length."""
    task = "Responde solo con el contexto, sin introducción ni comentarios."
    if candidates > 1:
        task = (
            f"Escribe {candidates} contextos alternativos, numerados y cada uno en una línea, sin introducción ni "
            "comentarios. Si la oración no fija el género de su protagonista, que uno hable de una mujer y otro de "
            "un hombre."
        )
    return (
        "Un contexto lingüístico es el texto que precede a una oración y presenta la situación en la que esta se dice. "
        "Escribe en español un contexto que conduzca a la oración siguiente sin desvelarla.\n\n"
        f"Oración: «{' '.join(sentence.split())}»\n\n"
        "Reglas:\n"
        "- No incluyas la oración, ni otra que signifique lo mismo.\n"
        f"- No uses estas palabras en ninguna de sus formas: {', '.join(keywords)}.\n"
        f"- Cada contexto tiene como máximo {max_words} palabras.\n"
        f"- No dejes huecos por rellenar.\n\n{task}"
    )


def correction(candidate: Candidate, max_words: int) -> str:
    def complaint(problem: ContextProblem) -> str:
        quote = "" if problem.start is None else f": «{candidate.text[problem.start : problem.end][:_LONGEST_QUOTE]}»"
        return f"- El contexto {_COMPLAINTS[problem.code].format(max_words=max_words)}{quote}.\n"

    complaints = "".join(map(complaint, candidate.problems))
    return f"Esa respuesta no sirve:\n{complaints}\nEscríbela de nuevo, con las mismas reglas y el mismo formato."


def echoes(context: str, instructions: str) -> bool:
    """Whether a context copies words about the task. Small models do, and such a text breaks no other rule."""
    return not _runs(context).isdisjoint(_runs(instructions))


def _runs(text: str) -> set[tuple[str, ...]]:
    words = words_of(text)
    runs = (tuple(words[start : start + _ECHOED_WORDS]) for start in range(len(words) - _ECHOED_WORDS + 1))
    return {run for run in runs if not _TASK_WORDS.isdisjoint(run)}
