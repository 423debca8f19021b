"""The verbs and adjectives whose object is no accusative. Any other verb is taken to govern the accusative alone."""

from enum import Enum, auto

from cotext_terminology.editing.syntax.clauses import Clause, ParsedSentence


class Government(Enum):
    GENITIVE = auto()
    DATIVE = auto()
    """Of anything: dem Gesetz entsprechen."""
    RECIPIENT = auto()
    """A dative that names a person or a body: dem Amt mitteilen."""


_WORDS = {
    Government.GENITIVE: (
        "bedürfen gedenken entheben beschuldigen bezichtigen verdächtigen anklagen bedienen bemächtigen entledigen "
        "entbehren berauben schuldig verdächtig fähig unfähig würdig bewusst mächtig verlustig bedürftig"
    ),
    Government.DATIVE: (
        "unterliegen entsprechen widersprechen zukommen beifügen beilegen unterstellen unterziehen unterwerfen "
        "vorbehalten zuweisen zuordnen zuführen hinzurechnen entnehmen entgegenstehen vorausgehen gleichstehen "
        "beitreten beiwohnen zustimmen nachkommen"
    ),
    Government.RECIPIENT: (
        "mitteilen vorlegen zustellen übermitteln melden anzeigen übergeben aushändigen zuleiten unterbreiten "
        "übertragen überlassen zusenden übersenden senden schicken zurückgeben herausgeben bekanntgeben zustehen "
        "obliegen gehören angehören gebühren zusprechen erstatten schulden anbieten anvertrauen entziehen helfen "
        "danken gratulieren antworten berichten kündigen drohen folgen dienen nützen schaden fehlen gefallen genügen "
        "vertrauen glauben raten zuhören beistehen begegnen haften"
    ),
}
_GOVERNMENTS = {word: government for government, words in _WORDS.items() for word in words.split()}


def governments(sentence: ParsedSentence, clause: Clause) -> set[Government]:
    """A verb's particle ends its clause: steht ihm zu. After "sich", enthalten means to abstain."""
    words = sentence.words
    lemmas = {words[index].verb or words[index].text for index in clause.indexes}
    lemmas.add(words[clause.indexes[-1]].text + words[clause.finite].verb)
    found = {_GOVERNMENTS[lemma] for lemma in lemmas & _GOVERNMENTS.keys()}
    return found | {Government.GENITIVE} if lemmas >= {"sich", "enthalten"} else found
