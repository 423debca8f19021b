"""Function words, which have no concreteness to rate. Common stop lists won't do: they hold `casa` and `side`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from cotext_concreteness.words.homographs import (
    ENGLISH_DETERMINERS,
    ITALIAN_DETERMINERS,
    Neighbours,
    is_english_noun,
    is_italian_noun,
)
from cotext_concreteness.words.tokens import Token


@dataclass(frozen=True)
class _Grammar:
    determiners: set[str]
    homographs: set[str]
    """Function words that can also be nouns: `a can`, `lo stato`."""
    is_noun: Callable[[Neighbours], bool]
    others: set[str]

    def __contains__(self, form: object) -> bool:
        return form in self.others or form in self.determiners or form in self.homographs


_GRAMMARS = {
    "en": _Grammar(
        determiners=ENGLISH_DETERMINERS,
        homographs=set("can will might must may mine being well like past inside outside while".split()),
        is_noun=is_english_noun,
        others=set(
            """
            this that these those some any no each either neither both all another other others such much many more
            most few fewer less least several enough i me you he him she it we us they them yours hers ours theirs
            myself yourself himself herself itself ourselves yourselves themselves one someone somebody something
            anyone anybody anything everyone everybody everything nobody nothing none who whom whose which what
            whoever whatever whichever when whenever where wherever why how there here about above across after
            against along amid among amongst around as at before behind below beneath beside besides between beyond
            by despite down during except for from in into near of off on onto out over per since
            through throughout till to toward towards under unless unlike until up upon versus via with within without
            and or but nor so yet if whether because although though whereas than then thus hence therefore
            however be am is are was were been have has had having do does did doing could shall should would
            ought cannot not yes very too also just only even still again ever never quite rather else etc
            """.split()
        ),
    ),
    "it": _Grammar(
        determiners=ITALIAN_DETERMINERS,
        homographs=set("stato stati era ancora essere avere potere dovere cosa verso".split()),
        is_noun=is_italian_noun,
        others=set(
            """
            d di a ad da in con su per tra fra senza sopra sotto dentro fuori contro dopo durante presso oltre
            fino entro tramite e ed o od oppure ma però anche pure né se perché poiché mentre quando come dove che chi
            cui quale quali qual quanto quanta quanti quante quindi dunque perciò infatti invece cioè sebbene benché
            affinché finché tuttavia allora poi io tu lui lei egli ella esso essa essi esse noi voi loro me te sé mi ti
            si ci vi ne li ce ve c m t s v n glielo gliela glieli gliele gliene ciò mio mia miei mie tuo tua tuoi tue
            suo sua suoi sue nostro nostra nostri nostre vostro vostra vostri vostre proprio propria propri proprie
            questo questa questi queste quest quel quello quella quell quei quegli quelli quelle stesso stessa stessi
            stesse ogni qualche qualcosa qualcuno qualsiasi qualunque chiunque ognuno ciascuno ciascuna alcun alcuno
            alcuna alcuni alcune nessun nessuno nessuna niente nulla tutto tutta tutti tutte altro altra altri altre
            tale tali molto molta molti molte poco poca pochi poche po tanto tanta tanti tante troppo troppa troppi
            troppe più meno non no sì già mai sempre solo quasi così qui qua lì là sono sei è siamo siete ero
            eri eravamo eravate erano fui fu furono sarò sarai sarà saremo sarete saranno sia siano siate fossi fosse
            fossero sarei saresti sarebbe sarebbero stata state essendo ho hai ha abbiamo avete hanno avevo avevi aveva
            avevamo avevate avevano ebbe ebbero avrò avrai avrà avremo avrete avranno abbia abbiano avessi avesse
            avessero avrei avresti avrebbe avrebbero avuto avendo aver posso puoi può possiamo potete possono poteva
            potrà potrai potrei potresti potrebbe potrebbero possa possano poter devo devi deve dobbiamo dovete devono
            doveva dovrà dovrai dovrei dovresti dovrebbe dovrebbero debba dover ecc
            """.split()
        ),
    ),
}


def is_function_word(form: str, language: str) -> bool:
    return language in _GRAMMARS and form in _GRAMMARS[language]


def content_words(tokens: Sequence[Token], language: str) -> list[int]:
    """Give the positions of the nouns, verbs, adjectives and adverbs. Without a grammar, any word but a number is."""
    return [at for at, token in enumerate(tokens) if token.is_word and _is_content(tokens, at, language)]


def _is_content(tokens: Sequence[Token], at: int, language: str) -> bool:
    form, grammar = tokens[at].form, _GRAMMARS.get(language)
    if not form[0].isalpha():
        return False
    if grammar is None:
        return True
    if form in grammar.homographs:
        return grammar.is_noun(Neighbours.of(tokens, at, grammar))
    # The two halves of a negated auxiliary, whether written "don't" or "do n't".
    is_negated = any(token.form == "'t" for token in tokens[at + 1 : at + 2])
    return len(form) > 1 and form not in grammar and not is_negated
