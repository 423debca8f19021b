"""Every word that a form may be an inflection of. The dictionary knows one: "cuenta" is a noun there, and no verb."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Literal, NamedTuple

from cotext.language import lexicon
from cotext.language.spanish.gender import MASCULINE_OF
from cotext.language.spanish.spelling import unaccented

# The features of stored taggers come from this module: a change to its answers needs a new format of tagger.
LONGEST_WORD = 30

VerbForm = Literal["none", "finite", "infinitive", "gerund", "participle", "with_pronoun"]

_PRONOUNS = re.compile(r"(?:[mts]e|n?os|l[eoa]s?)$")
_INFINITIVES = {"ad": "ar", "id": "er ir", "íd": "er ír", "hech": "hacer", "fech": "facer", "dich": "decir"}
_INFINITIVES |= {"puest": "poner", "vist": "ver", "vuelt": "volver", "suelt": "solver", "biert": "brir"}
_INFINITIVES |= {"scrit": "scribir", "muert": "morir", "rot": "romper", "frit": "freír", "impres": "imprimir"}
_PARTICIPLE = re.compile(rf"(.*?)({'|'.join(_INFINITIVES)})[oa]s?")
_PRESENT = re.compile(r"(.{2,}?)(?:o|[ae][sn]?)")
_ACUTE = dict(zip("aeiou", "áéíóú", strict=True))
_SHORT_COMMANDS = {"di": "decir", "da": "dar", "haz": "hacer", "pon": "poner", "ten": "tener", "ven": "venir"}
_SHORT_COMMANDS |= {"ve": "ir", "sal": "salir", "de": "dar", "vamo": "ir"}
# Irregular forms that are spelt like another word.
_HIDDEN_VERBS = {"vino": "venir", "sal": "salir", "di": "decir", "ven": "venir", "ve": "ir", "vaya": "ir"}
_HIDDEN_VERBS |= {"viste": "ver", "son": "ser", "era": "ser", "dé": "dar", "cupo": "caber"}
_HIDDEN_VERBS |= {"diste": "dar", "sé": "saber", "entre": "entrar", "haz": "hacer"}
_SER_OR_IR = re.compile(r"fu(?:i(?:ste|mos|steis)?|e(?:ron)?|[eé](?:ra|se)(?:s|mos|is|n)?)")
_PERSONS = "(?:s|n|mos|is)?"
_REGULAR_ENDINGS = {
    re.compile(rf"(.{{2,}}?)(?:[aá](?:ba|ra|se){_PERSONS}|[éó]|aste|aron|ando|ar(?:[éá]|ía){_PERSONS})"): ["ar"],
    re.compile(rf"(.{{2,}}?)(?:(?:ía|i[eé]ra|i[eé]se){_PERSONS}|í|ió|iste|imos|ieron|iendo)"): ["er", "ir"],
    re.compile(r"(.{2,}?)(?:o|[ae](?:s|n|mos)?)"): ["ar", "er", "ir"],
}


class FormAnalysis(NamedTuple):
    """`verbs` are infinitives. `nominals` are shared by the forms of one noun or adjective, should this be one."""

    verbs: frozenset[str]
    nominals: frozenset[str]
    verb_form: VerbForm = "none"
    mainly_verb: bool = False
    """Whether the dictionary takes the form for a verb's."""


def lemma(word: str) -> str | None:
    return lexicon.lemma(word, "es") if len(word) <= LONGEST_WORD else None


def is_form_of(form: str, word: str) -> bool:
    """Both are in lower case."""
    found = analyse(form)
    if lemma(form) == word or word in found.nominals:
        return True
    if found.verb_form == "finite" and not found.mainly_verb and form not in _HIDDEN_VERBS:
        # With no tagger to tell, "sala" must not pass for a form of "salir": its plural would be "salan".
        plurals = [form[:-1] + "an", form[:-1] + "en"] if form.endswith("o") else [form.removesuffix("s") + "n"]
        return word in map(_verb, plurals)
    return word in found.verbs


def analyse(word: str) -> FormAnalysis:
    return _analyse(word) if len(word) <= LONGEST_WORD else FormAnalysis(frozenset(), frozenset([word]))


@lru_cache(maxsize=2**14)
def _analyse(word: str) -> FormAnalysis:
    word = _with_its_accent(word)
    own = _verb(word)
    hosts, participles = set(_pronoun_hosts(word)), set(_participle_verbs(word))
    verbs = {*filter(None, [own]), *hosts, *participles, *_hidden_verbs(word)}
    form: VerbForm = "finite" if verbs else "none"
    if own == word:
        form = "infinitive"
    elif hosts:
        form = "with_pronoun"
    elif participles:
        form = "participle"
    elif own and word.endswith("ndo") and not word.startswith(own[:-2] + "o"):
        form = "gerund"
    # The dictionary has a rare verb for many a common noun: "florar" for "flores".
    is_common = bool(own) and (word not in _frequencies() or any(verb in _frequencies() for verb in verbs))
    is_verb = is_common or (bool(hosts) and (not lemma(word) or bool(own)))
    return FormAnalysis(frozenset(verbs), frozenset(_nominals(word)), form, is_verb)


def has_adverb(word: str) -> bool:
    """Whether there is a "-mente" form, as only adjectives have."""
    stems = {word, word.removesuffix("s"), word.removesuffix("es")}
    return any(lemma((stem[:-1] + "a" if stem.endswith("o") else stem) + "mente") for stem in stems if stem)


def _frequencies() -> Mapping[str, float]:
    return lexicon.frequencies("es")


def _with_its_accent(word: str) -> str:
    if lemma(word) or not word.isascii():
        return word
    spellings = (word[:i] + _ACUTE[letter] + word[i + 1 :] for i, letter in enumerate(word) if letter in _ACUTE)
    return max(filter(lemma, spellings), key=lambda spelling: _frequencies().get(spelling, 0), default=word)


def _verb(form: str) -> str | None:
    """The dictionary's lemma of a form, where that is a verb, as "lugar" and "mujer" are not."""
    found = re.sub("(?<=r)se$", "", lemma(form) or "")
    if found in ("ser", "ir", "ver"):
        return found
    imperfect = found[:-2] + ("aban" if found.endswith("ar") else "ían")
    is_verb = found.endswith(("ar", "er", "ir", "ír")) and (lemma(imperfect) or lemma(found + "án"))
    return found if is_verb else None


def _hidden_verbs(word: str) -> Iterator[str]:
    if word in _HIDDEN_VERBS:
        yield _HIDDEN_VERBS[word]
    if _SER_OR_IR.fullmatch(word):
        yield from ("ser", "ir")
        return
    # No noun hides the plural of the present: "cuentan" shows that "cuenta" and "cuento" are forms of "contar".
    present = _PRESENT.fullmatch(word) if lemma(word) else None
    plurals = [verb for ending in ("an", "en") if (verb := _verb(present[1] + ending))] if present else []
    yield from plurals
    if plurals or _verb(word):
        # A rare verb may hide a common one: the dictionary has "entrabar" for "entraba", and "vengar" for "vengo".
        yield from (verb for verb in _regular_infinitives(word) if verb in _frequencies() and _verb(verb) == verb)


def _regular_infinitives(word: str) -> Iterator[str]:
    for endings, infinitives in _REGULAR_ENDINGS.items():
        if form := endings.fullmatch(word):
            stem = form[1]
            yield from (stem + infinitive for infinitive in infinitives)
            if "ir" in infinitives:
                yield re.sub(r"ie?(?=[^aeiou]+$)", "e", stem) + "ir"
                if stem.endswith(("ng", "lg")):
                    yield from (stem[:-1] + "er", stem[:-1] + "ir")
            return


def _participle_verbs(word: str) -> Iterator[str]:
    if not (participle := _PARTICIPLE.fullmatch(word)):
        return
    infinitives = (participle[1] + ending for ending in _INFINITIVES[participle[2]].split())
    # "Vida" and "decida" look like regular participles of "ver" and "decir", which have none.
    has_none = {"ver", "decir", "poner", "volver", "abrir", "morir", "hacer"} if participle[2] == "id" else set()
    yield from (verb for verb in infinitives if _verb(verb) == verb and verb not in has_none)


def _pronoun_hosts(word: str) -> Iterator[str]:
    """Find the verb in "pelarla", "diciéndoselo" or "déjame"."""
    host = word
    for _ in range(3):
        if not (pronoun := _PRONOUNS.search(host, 2)):
            return
        host = host[: pronoun.start()]
        bare = unaccented(host)
        if host.endswith(("r", "ndo")):
            verb = _verb(host) or _verb(bare)
        elif pronoun[0] == "os":
            verb = _verb(host + "d") if not lemma(word) else None
        else:
            # A command keeps its stress, so all but the shortest take an accent before a pronoun.
            is_command = host != bare or not lemma(word)
            command = _verb(bare) or _verb(bare + "s") or next(_hidden_verbs(bare), None)
            verb = _SHORT_COMMANDS.get(bare) or (command if is_command else None)
        if verb:
            yield verb


def _nominals(word: str) -> Iterator[str]:
    if word == "gran":
        yield "grande"
    for singular in _singulars(word):
        yield singular
        yield MASCULINE_OF.get(singular, singular)
        if singular.endswith("a") and has_adverb(singular):
            yield singular[:-1] + "o"
        # The dictionary files "niñas" under "niño", and keeps "puertas" apart from "puerto".
        forms = [singular, singular + "s"] if singular.endswith("a") else [singular]
        yield from (found for form in forms if (found := lemma(form)) and not _verb(form))


def _singulars(word: str) -> Iterator[str]:
    yield word
    found = lemma(word)
    if found == word or (found and not _verb(word) and word.endswith("es")) or not word.endswith("s"):
        return
    yield word[:-1]
    if word.endswith("ces"):
        yield word[:-3] + "z"
    elif word.endswith("es") and word[-3:-2] in tuple("lrndjy"):
        yield _with_its_accent(word[:-2])
