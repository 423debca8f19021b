"""Italian nouns that are legal terms, and the collocations in which they have their everyday meaning."""

from collections.abc import Iterable


def _stem(word: str) -> str:
    return word.rstrip("aeiouhà")


def _stems(words: str) -> frozenset[str]:
    return frozenset(map(_stem, words.split()))


_DOCUMENTS = _stems(
    "abilitazione attestato attestazione atto autorizzazione benestare biglietto carta certificato certificazione "
    "concessione contrassegno copia credenziale decreto dichiarazione diploma documentazione documento duplicato "
    "estratto fattura libretto licenza mandato nulla nullaosta ordinanza ordine parere passaporto patente patentino "
    "permesso procura provvedimento quietanza ricevuta scontrino sentenza tessera tesserino titolo visto"
)
_MEASURES = _stems(
    "accorgimento atto bilancio cautela codice criterio decisione decreto delibera deliberazione direttiva "
    "dispositivo disposizione iniziativa legge metodo misura modello norma ordinanza piano politica procedura "
    "programma provvedimento regola regolamento sistema soluzione statuto strategia strumento tecnica tecnologia"
)
_MATTER = _stems(
    "acqua anidride calore carbonio co2 energia fibra fumo gas inquinante luce materia materiale odore onda polvere "
    "radiazione rifiuto rumore sostanza suono vapore"
)
_INTERESTS = _stems(
    "acqua ambiente animale bene biodiversità cittadino clima concorrenza consumatore credito creditore dato dignità "
    "diritto fauna flora incolumità insieme integrità interesse lavoratore lavoratrice lavoro libertà lingua "
    "maternità minoranza natura ordine paesaggio patrimonio privacy proprietà riservatezza risorsa risparmio salute "
    "sicurezza suolo territorio terzo utente vita"
)
_LOSSES = _stems("anno contributo costo credito dato forza importo imposta ora ritardo somma spesa tempo")
_MISHAPS = _stems(
    "danno decesso errore esclusione forza guasto incendio incidente incompatibilità infortunio malattia morte "
    "pericolo problema rischio ritardo stress"
)
_QUANTITIES = _stems("costo dato domanda numero popolazione prezzo produzione rischio temperatura")

# Each noun with what may follow it after "di".
_COMPLEMENTS = {
    _stem(noun): complements
    for nouns, complements in {
        "rilascio emissione": _DOCUMENTS | _MATTER,
        "adozione": _MEASURES,
        "tutela difesa custodia": _INTERESTS,
        "recupero": _LOSSES | _MATTER,
        "separazione deposito assunzione": _MATTER,
        "causa": _MISHAPS,
        "riduzione revisione stima": _QUANTITIES,
    }.items()
    for noun in nouns.split()
}
_FIXED = (
    "in comune, di comune, d accordo, comune accordo, mio parere, suo parere, nostro parere, loro parere, "
    "senza sosta, fare affidamento, fa affidamento, in atto, di fatto, in fatto, dato atto, preso atto, "
    "in effetti, in grado, in parte, da parte, in corso, in caso, nel caso, per caso, in modo, in prova, "
    "al termine, lungo termine, breve termine, medio termine, in ordine, di norma, di regola, in regola, "
    "in possesso, tener conto, tenuto conto, per conto, con successo, in genere, in persona, di persona"
)
_EXPRESSIONS = frozenset(tuple(expression.split()) for expression in _FIXED.split(", "))


def is_fixed_expression(before: str, word: str) -> bool:
    return (before, word) in _EXPRESSIONS


def has_everyday_complement(word: str, complement: Iterable[str]) -> bool:
    """`complement` holds the first words after "di"."""
    return not _COMPLEMENTS.get(_stem(word), frozenset()).isdisjoint(map(_stem, complement))
