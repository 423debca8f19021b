"""A termbase with model-written contexts. Each concept has one Italian context that translates its German one."""

from cotext_terminology.termbase import GERMAN, ITALIAN, Concept, Status, System, Term


def concept(name, italian, source, german, text, *others):
    terms = Term(italian, ITALIAN, contexts=(source,)), Term(german, GERMAN, (System.ST,), contexts=(text,))
    return Concept(name, (*terms, *others))


def foreign(text, *contexts):
    return Term(text, GERMAN, (System.AT,), contexts=contexts)


CONCEPTS = (
    concept(
        "giunta",
        "giunta provinciale",
        "La giunta provinciale approva ogni anno i criteri per i contributi alle associazioni della valle.",
        "Landesregierung",
        "Die Landesregierung genehmigt jedes Jahr die Kriterien für die Beiträge an die Vereine des Tales.",
        foreign("Regierungsrat"),
    ),
    concept(
        "sfratto",
        "sfratto",
        "Lo sfratto è annunciato con una lettera.",
        "Zwangsräumung",
        "Die Zwangsräumung wird mit einem Brief angekündigt.",
        foreign("Delogierung"),
        Term("Wohnungsräumung", GERMAN, (System.ST,)),
        Term("Ausweisung", GERMAN, (System.ST,), Status.OBSOLETE),
    ),
    concept(
        "scuola",
        "custode",
        "Il custode apre le aule ogni mattina.",
        "Hausmeister",
        "Der Hausmeister öffnet jeden Morgen die Klassen.",
    ),
    concept(
        "sequestro",
        "custode",
        "Il custode conserva i beni pignorati.",
        "Verwahrer",
        "Der Verwahrer hütet die gepfändeten Sachen.",
    ),
)
