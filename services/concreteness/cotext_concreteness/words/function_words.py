"""Function words, which have no concreteness to rate. Common stop lists won't do: they hold `casa` and `side`."""

from collections.abc import Sequence
from dataclasses import dataclass

from cotext.language.italian import ARTICLES, ARTICULATED_PREPOSITIONS
from cotext_concreteness.words.tokens import Token


@dataclass(frozen=True)
class _Grammar:
    determiners: set[str]
    homographs: set[str]
    """Function words that are nouns after a determiner: `a can`, `lo stato`."""
    others: set[str]

    def __contains__(self, form: str) -> bool:
        return form in self.others or form in self.determiners or form in self.homographs


_GRAMMARS = {
    "en": _Grammar(
        determiners=set("a an the my your his her its our their every".split()),
        homographs=set("can will might mine being well like past".split()),
        others=set(
            """
            this that these those some any no each either neither both all another other others such much many more
            most few fewer less least several enough i me you he him she it we us they them yours hers ours theirs
            myself yourself himself herself itself ourselves yourselves themselves one someone somebody something
            anyone anybody anything everyone everybody everything nobody nothing none who whom whose which what
            whoever whatever whichever when whenever where wherever why how there here about above across after
            against along amid among amongst around as at before behind below beneath beside besides between beyond
            by despite down during except for from in inside into near of off on onto out outside over per since
            through throughout till to toward towards under unless unlike until up upon versus via with within without
            and or but nor so yet if whether because although though while whereas than then thus hence therefore
            however be am is are was were been have has had having do does did doing could may must shall should would
            ought cannot not yes very too also just only even still again ever never quite rather else etc
            """.split()
        ),
    ),
    "it": _Grammar(
        # L', la and le are pronouns too, before a verb.
        determiners={*ARTICLES, *ARTICULATED_PREPOSITIONS} - {"l", "la", "le"},
        homographs=set("stato stati era essere avere potere dovere cosa verso".split()),
        others=set(
            """
            l la le d di a ad da in con su per tra fra senza sopra sotto dentro fuori contro dopo durante presso oltre
            fino entro tramite e ed o od oppure ma però anche pure né se perché poiché mentre quando come dove che chi
            cui quale quali qual quanto quanta quanti quante quindi dunque perciò infatti invece cioè sebbene benché
            affinché finché tuttavia allora poi io tu lui lei egli ella esso essa essi esse noi voi loro me te sé mi ti
            si ci vi ne li ce ve c m t s v n glielo gliela glieli gliele gliene ciò mio mia miei mie tuo tua tuoi tue
            suo sua suoi sue nostro nostra nostri nostre vostro vostra vostri vostre proprio propria propri proprie
            questo questa questi queste quest quel quello quella quell quei quegli quelli quelle stesso stessa stessi
            stesse ogni qualche qualcosa qualcuno qualsiasi qualunque chiunque ognuno ciascuno ciascuna alcun alcuno
            alcuna alcuni alcune nessun nessuno nessuna niente nulla tutto tutta tutti tutte altro altra altri altre
            tale tali molto molta molti molte poco poca pochi poche po tanto tanta tanti tante troppo troppa troppi
            troppe più meno non no sì già mai ancora sempre solo quasi così qui qua lì là sono sei è siamo siete ero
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
LANGUAGES = tuple(_GRAMMARS)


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
        return at > 0 and tokens[at - 1].form in grammar.determiners
    # The two halves of a negated auxiliary, whether written "don't" or "do n't".
    is_negated = any(token.form == "'t" for token in tokens[at + 1 : at + 2])
    return len(form) > 1 and form not in grammar and not is_negated
