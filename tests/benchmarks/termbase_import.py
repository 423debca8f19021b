"""Import time against termbase size, in each format. Run: python -m tests.benchmarks.termbase_import [FORMAT...]

`generate_multiterm` and `generate_concepts` make a termbase of bistro's size and shape for other benchmarks.
"""

import random
import statistics
import sys
import time

from lxml import etree
from lxml.builder import E

from cotext.api.termbases import TERMBASES_PATH
from cotext.files.inputs import InputFile
from cotext.files.tables import read_tables
from cotext_terminology.formats.termbases.export import write_termbase
from cotext_terminology.formats.termbases.reading import read_termbase
from tests.benchmarks.measuring import peak_megabytes
from tests.servers import started
from tests.terminology.termbase_server import COMMAND
from tests.workbooks import workbook_of

BISTRO_CONCEPTS = 13_000
WORST_RATIO = 12
ROUNDS = 2
FORMATS = ("multiterm", "tbx", "csv", "xlsx")


def words(text):
    return text.split()


MODIFIERS = words("""
    Arbeits Bau Betriebs Bezirks Bürgschafts Dienst Ehe Eigentums Erb Familien Finanz Forderungs Gemeinde Gerichts
    Geschäfts Gesellschafts Gewerbe Grund Haftungs Handels Haushalts Insolvenz Jugend Kauf Kosten Kredit Landes
    Leistungs Lohn Miet Nachlass Pacht Pfand Pflege Prozess Rechts Renten Schadens Schuld Sicherheits Sozial Steuer
    Straf Umwelt Unterhalts Verfahrens Verkehrs Vermögens Versicherungs Vertrags Verwaltungs Vollstreckungs Wohnungs
    Zahlungs Zins
""")
HEADS = words("""
    Abgabe Akte Anfechtung Anordnung Anzeige Aufsicht Auskunft Befugnis Behörde Beihilfe Bescheinigung Beschwerde
    Bestimmung Bewilligung Bürgschaft Einlage Entschädigung Erklärung Fähigkeit Forderung Frist Gebühr Genehmigung
    Haftung Kammer Klage Klausel Kommission Kündigung Last Leistung Ordnung Pflicht Prüfung Quote Rente Sache Satzung
    Schuld Sperre Stelle Strafe Urkunde Vereinbarung Verfügung Verordnung Vertretung Vollmacht Zulage Zuständigkeit
""")
ADJECTIVES = words("""
    allgemeine amtliche außerordentliche bedingte befristete besondere einstweilige freiwillige gemeinsame gerichtliche
    gesetzliche mündliche öffentliche ordentliche persönliche schriftliche vertragliche vorläufige
""")
NOUNS = words("""
    accordo assegno atto autorizzazione azione bando cauzione certificato clausola commissione contratto contributo
    credito danno debito decreto denuncia deposito dichiarazione diritto domanda garanzia giudizio imposta indennità
    istanza licenza mandato obbligo ordinanza parere pegno permesso procedura provvedimento registro ricorso sanzione
    sentenza termine titolo verbale vincolo
""")
COMPLEMENTS = words("""
    accertamento acquisto adozione affitto appalto assistenza bilancio cessione collaudo concessione custodia
    esecuzione esercizio fallimento fornitura gestione impresa lavoro liquidazione locazione mantenimento nomina
    pagamento possesso previdenza prova recesso revoca rimborso riscossione servizio sicurezza successione trasporto
    tutela vendita vigilanza
""")
QUALIFIERS = words("""
    annuale civile comunale contrattuale fiscale generale giudiziale legale locale notarile parziale penale personale
    principale processuale provinciale regionale sociale speciale
""")
DOMAINS = ["Zivilrecht", "Strafrecht", "Verwaltungsrecht", "Arbeitsrecht", "Handelsrecht", "Steuerrecht"]
STATUSES = ["Südtirol genormt", "Südtirol genormt", "in Südtirol empfohlen", "Übersetzungsvorschlag", "", "", ""]


def generate_multiterm(concepts=BISTRO_CONCEPTS, seed=0):
    """An export with bistro's fields. Terms are made of real legal words, so that statutes have many near misses."""
    chance = random.Random(seed)
    groups = (etree.tostring(concept_group(number, chance), encoding="utf-8") for number in range(1, concepts + 1))
    return b"<?xml version='1.0' encoding='UTF-8'?><mtf>" + b"".join(groups) + b"</mtf>"


def generate_concepts(concepts=BISTRO_CONCEPTS, seed=0):
    return read_termbase(generate_multiterm(concepts, seed)).concepts


def concept_group(number, chance):
    italian = [italian_group(chance) for _ in range(chance.choice([1, 1, 2]))]
    german = [german_group(chance, "Südtirol", chance.choice(STATUSES)) for _ in range(chance.choice([1, 1, 2]))]
    systems = chance.sample(["AT", "DE", "CH", "AT|DE", "Südtirol|AT|DE|CH"], chance.randint(0, 4))
    german += [german_group(chance, system, "") for system in systems]
    return E.conceptGrp(
        E.concept(str(number)),
        *fields(Fachgebiet=chance.choice(DOMAINS)),
        E.languageGrp(E.language(type="Italiano", lang="IT"), *italian),
        E.languageGrp(E.language(type="Deutsch", lang="DE"), *german),
    )


def italian_group(chance):
    term = f"{chance.choice(NOUNS)} {chance.choice(QUALIFIERS)} di {chance.choice(COMPLEMENTS)}"
    context = f"Salvo patto contrario, ogni {term} richiede la forma scritta ai fini di {chance.choice(COMPLEMENTS)}."
    return term_group(term, chance, Contesto=context, Definizione=" ".join(chance.choices(NOUNS + QUALIFIERS, k=20)))


def german_group(chance, systems, status):
    def compound():
        return chance.choice(MODIFIERS) + chance.choice(HEADS).lower()

    term = chance.choice(
        [
            compound(),
            chance.choice(MODIFIERS) + compound().lower(),
            chance.choice(MODIFIERS) + compound().lower(),
            f"{chance.choice(ADJECTIVES)} {compound()}",
            f"{chance.choice(HEADS)} der {compound()}",
        ]
    )
    context = f"Soweit nichts anderes bestimmt ist, setzt die {term} eine {compound()} nach diesem Abschnitt voraus."
    return term_group(term, chance, Sprachgebrauch=systems, Termstatus=status, Grammatik="f", Kontext=context)


def term_group(term, chance, **described):
    history = E.transacGrp(E.transac("editor", type="origination"), E.date("2019-03-04T10:15:00"))
    return E.termGrp(E.term(term), history, *fields(**described, Quelle=f"Art. {chance.randint(1, 2000)}"))


def fields(**texts):
    return [E.descripGrp(E.descrip(text, type=name)) for name, text in texts.items() if text]


def generate_file(file_format, concepts):
    multiterm = generate_multiterm(concepts)
    if file_format == "multiterm":
        return multiterm
    termbase = read_termbase(multiterm).termbase("generated")
    if file_format != "xlsx":
        return write_termbase(termbase, file_format)
    [table] = read_tables(InputFile("generated", write_termbase(termbase, "csv")))
    return workbook_of([cell or None for cell in row.cells] for row in table.rows)


def seconds_to_import(server, content):
    start = time.perf_counter()
    server.http.put(f"{TERMBASES_PATH}/generated", content=content).raise_for_status()
    return time.perf_counter() - start


def measure(file_format):
    small, large = (generate_file(file_format, size) for size in (BISTRO_CONCEPTS // 10, BISTRO_CONCEPTS))
    with started(command=COMMAND) as server:
        seconds_to_import(server, small)
        # Both sizes get as much time, in turn: the best of a short run would find a quiet spell that a long one can't.
        runs = [(file, seconds_to_import(server, file)) for file in ([small] * 5 + [large] + [small] * 5) * ROUNDS]
        tenth, whole = (statistics.mean(seconds for file, seconds in runs if file is size) for size in (small, large))
        print(
            f"{file_format:9} {BISTRO_CONCEPTS // 10:,} concepts {tenth:.2f} s; {BISTRO_CONCEPTS:,} concepts "
            f"({len(large) / 2**20:.0f} MB) {whole:.2f} s; ratio {whole / tenth:.1f}; "
            f"peak {peak_megabytes(server.process):.0f} MB",
            flush=True,
        )
    return whole / tenth


if __name__ == "__main__":
    print("Mean time from the request to the commit in SQLite")
    if max(map(measure, sys.argv[1:] or FORMATS)) > WORST_RATIO:
        sys.exit(f"Ten times the termbase took more than {WORST_RATIO} times the time.")
