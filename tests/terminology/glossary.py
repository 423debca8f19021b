"""A small termbase for the checker's tests, with model-written example sentences."""

from cotext_terminology.formats.termbases.reading import read_termbase

ROWS = """
consiglio | it | consiglio comunale
consiglio | de | Gemeinderat | ST | standardised
giunta | it | giunta comunale
giunta | de | Gemeindeausschuss | ST | standardised
giunta | de | Gemeindevorstand | AT
giunta | de | Gemeinderat | CH
comune | it | comune
comune | de | Gemeinde | ST,AT,DE
comune | de | Einwohnergemeinde | CH
datore | it | datore di lavoro
datore | de | Arbeitgeber | ST | recommended
datore | de | Dienstgeber | AT
datore | de | Brotherr | ST | deprecated
avvocato | it | avvocato
avvocato | de | Anwalt | ST | admitted
avvocato | de | Rechtsanwalt | ST | standardised
avvocato | de | Fürsprecher | CH
dpi | it | DPI
dpi | de | PSA | ST
dispositivo | it | dispositivo di protezione individuale
dispositivo | de | persönliche Schutzausrüstung | ST
potesta | it | responsabilità genitoriale
potesta | it | potestà dei genitori | | obsolete
potesta | de | elterliche Verantwortung | ST
potesta | de | elterliche Gewalt | ST | obsolete
sfratto | it | sfratto
sfratto | de | Zwangsräumung | ST
sfratto | de | Delogierung | AT
tutela | it | tutela | | | | family law
tutela | de | Vormundschaft | ST
rilascio | it | rilascio
rilascio | de | Freistellung | ST
lite | it | causa | | | | civil procedure
lite | de | Rechtsstreit | ST
motivo | it | causa | | | | obligations
motivo | de | Rechtsgrund | ST
bestand | it | conduttore | | | | obligations
bestand | de | Bestandnehmer | ST
miete | it | conduttore | | | | obligations
miete | de | Mieter | ST
scuola | it | custode | | | Il custode della scuola apre le aule e pulisce il cortile ogni mattina. | administration
scuola | de | Hausmeister | ST
sequestro | it | custode | | | Il giudice affida i beni pignorati a un custode fino alla vendita. | civil procedure
sequestro | de | Verwahrer | ST
cantone | it | governo cantonale
cantone | de | Regierungsrat | CH
ergastolo | it | ergastolo
ergastolo | de | lebenslange Gefängnisstrafe | ST
ergastolo | de | lebenslange Freiheitsstrafe | DE
reclusione | it | reclusione
reclusione | de | Gefängnisstrafe | ST
reclusione | de | Freiheitsstrafe | DE
arresto | it | arresto
arresto | de | Festnahme | ST
arresto | de | Anhaltung | AT
flagranza | it | arresto in flagranza
flagranza | de | Anhaltung auf frischer Tat | ST
alienante | it | alienante
alienante | de | Veräußerer | ST
alienante | de | Veräusserer | CH
iva | it | IVA
iva | de | MwSt. | ST
iva | de | MWST | CH
srl | it | S.r.l.
srl | de | GmbH | ST
cp | it | c.p.
cp | de | StGB | ST
dpr | it | decreto del Presidente della Repubblica
dpr | de | Dekret des Präsidenten der Republik | ST
ditta | it | firma
ditta | de | Unterschrift | ST
"""


def _line(row):
    cells = [cell.strip() for cell in row.split("|")] + [""] * 4
    return "\t".join([*cells[:3], cells[3].replace(",", "|"), *cells[4:7]])


def _tsv(rows):
    header = "concept\tlanguage\tterm\tsystem\tstatus\tcontext\tdomain"
    return "\n".join([header, *map(_line, rows.strip().splitlines())])


def termbase_of(rows):
    return read_termbase(_tsv(rows).encode()).termbase("glossary")


TSV = _tsv(ROWS)
TERMBASE = termbase_of(ROWS)


def brief(findings):
    return [f"{each.text} {each.concept} {each.verdict} {each.severity}" for each in findings]
