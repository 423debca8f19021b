"""Each case is a text in which "{old|new}" marks what the edits change, or a text that has to be reworded."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cotext_terminology.checking.checker import check_by_words
from cotext_terminology.checking.segments import SegmentCheck
from cotext_terminology.editing.word_edits import applied
from cotext_terminology.evaluation.systems import index_of
from cotext_terminology.matching.index import Matcher
from cotext_terminology.termbase import Concept, System, Term

PAIRS = """
Finanzamt > Agentur der Einnahmen; Bescheid > Verfügung; Lenkberechtigung > Führerschein; Wohnbeihilfe > Wohngeld
Firmenbuch > Handelsverband; Tarifvertrag > Kollektivvertrag; Nießbraucher > Fruchtnießer; Nießbrauch > Fruchtgenuss
Auszubildender > Lehrling; Bürgerbeauftragter > Volksanwalt; Dienstnehmer > Arbeitnehmer; Helfer > Beauftragter
Ermittlungsverfahren > Vorerhebungen; amtswegig > von Amts wegen; schuldfähig > zurechnungsfähig; Meldezettel > Urkunde
alleiniges Sorgerecht > alleinige Obsorge; Bürgerliches Gesetzbuch, BGB > Zivilgesetzbuch; BGH > Kassation
Umsatzsteuer > Mehrwertsteuer, MwSt.; Volksschule > Grundschule; Baubewilligung > Bauvertrag
Klassenkonferenz > Klassenrat
Flurstück > Grundparzelle; Grundschuld > XY; Ministerpräsident > Landeshauptmann; Delogierung > Zwangsräumung
Landesminister > Landesbeamter; giunta comunale > Gemeindeausschuss; decreto > Verordnung; Kurator > Sachwalter
Oberetsch > Südtirol; Innsbrucker > Stadtgemeinde; Hilfe > Beistand; Stelle > Platz
"""


def concept(pair):
    wrong, right = (side.split(", ") for side in pair.split(" > "))
    is_italian = wrong[0] in ("giunta comunale", "decreto")
    terms = [Term(text, "it") if is_italian else Term(text, "de", (System.DE,)) for text in wrong]
    return Concept(right[0], (*terms, *(Term(text, "de", (System.ST,)) for text in right)))


INDEX = index_of([concept(pair) for pair in re.split("; |\n", PAIRS.strip())])
CHANGE = re.compile(r"\{([^|]*)\|([^}]*)\}")


def faults(text):
    return [each for each in check_by_words(Matcher(INDEX), SegmentCheck(text)).findings if each.replacements]


def corrected(text):
    return applied(text, [edit for finding in faults(text) for edit in finding.edits])


def cases(lines):
    return pytest.mark.parametrize("case", [line.strip().replace("¶", "\n") for line in lines.strip().split("\n")])


def assert_corrected(case):
    assert corrected(CHANGE.sub(r"\1", case)) == CHANGE.sub(r"\2", case)


@cases("""
    Der Antrag ist {beim Finanzamt|bei der Agentur der Einnahmen} abzugeben.
    {Im Bescheid|In der Verfügung} steht nichts.
    Die Gemeinde ist {zur Hilfe|zum Beistand} verpflichtet.
    Er kommt {zur Klassenkonferenz|zum Klassenrat}.
    Er verkauft {sein Flurstück|seine Grundparzelle} oder einen Teil {desselben|derselben}.
    Er hat {die teilweise gültige Lenkberechtigung|den teilweise gültigen Führerschein}.
    Bitte {die Lenkberechtigung|den Führerschein} mitbringen.
    Er legt eine Kopie {der Lenkberechtigung|des Führerscheins} bei.
    Etwa 8 % {der Wohnbeihilfe|des Wohngelds} entfallen.
    Das steht {in der Lenkberechtigung|im Führerschein}.
    Er geht {ins Finanzamt|in die Agentur der Einnahmen}.
    Sie legt {ihre neue Lenkberechtigung|ihren neuen Führerschein} vor.
    Gegen {jeden weiteren, rechtzeitig zugestellten Bescheid|jede weitere, rechtzeitig zugestellte Verfügung} klagt sie.
    Mit {schriftlichem und begründetem Bescheid|schriftlicher und begründeter Verfügung} wird entschieden.
    {Der|Die} am 3. März erlassene {Bescheid|Verfügung} gilt.
    {Ein|Eine} den Anforderungen {entsprechender Bescheid|entsprechende Verfügung} fehlt.
    Wegen {des|der} von der Gemeinde zu erlassenden {Bescheids|Verfügung} warten wir.
    Mit {dem|der} von diesem erlassenen {Bescheid|Verfügung} endet die Frist.
    Die Anträge werden {vom Wiener Finanzamt|von der Wiener Agentur der Einnahmen} geprüft.
    Er beruft sich auf {denselben Bescheid|dieselbe Verfügung}.
    {DER BESCHEID|DIE VERFÜGUNG}
    Wir verweisen auf {das|die} o. g. {Finanzamt|Agentur der Einnahmen} und auf {den|die} sog. „{Bescheid|Verfügung}“.
    Sie legt {den|die} in Artikel 4, Absatz 1, {vorgesehenen Bescheid|vorgesehene Verfügung} vor.
    Vorzulegen sind: a) {der Meldezettel|die Urkunde}, b) der Pass.
    {Das alleinige Sorgerecht|Die alleinige Obsorge} steht der Mutter zu.
    Die Gemeinde gewährt dem Mieter {monatliche Wohnbeihilfe|monatliches Wohngeld}.
    Die Gemeinde gewährte {Wohnbeihilfe|Wohngeld}.
    Wenn der Schuldner {Wohnbeihilfe|Wohngeld} bezieht, zahlt er.
    Der Antrag liegt {beim|bei der} zuständigen **{Finanzamt|Agentur der Einnahmen}**.
""")
def test_determiners_and_adjectives_agree(case):
    assert_corrected(case)


@cases("""
    {Die Lenkberechtigung|Der Führerschein} wird entzogen.
    Der Fahrer legt {die Lenkberechtigung|den Führerschein} vor.
    Die Behörde entzieht {die Lenkberechtigung|den Führerschein}.
    {Die Lenkberechtigung|Den Führerschein} entzieht der Richter.
    {Die Klassenkonferenz|Der Klassenrat} prüft den Fall.
    Die Behörde wird {die Lenkberechtigung|den Führerschein} entziehen.
    Er ist verpflichtet, {die Lenkberechtigung|den Führerschein} vorzulegen.
    Wer fährt, braucht {eine Lenkberechtigung|einen Führerschein}.
    Wenn er fährt, verfällt {die Lenkberechtigung|der Führerschein}.
    Der Fahrer, der betrunken ist, verliert {die Lenkberechtigung|den Führerschein}.
    Er zahlt die Strafe und verliert {die Lenkberechtigung|den Führerschein}.
    Er legt den Pass, den Antrag und {die Lenkberechtigung|den Führerschein} vor.
    Das Gericht wies {die Lenkberechtigung|den Führerschein} zurück.
    Es gibt {keine Lenkberechtigung|keinen Führerschein}.
    Der Entzug {der Lenkberechtigung|des Führerscheins} wird verfügt.
    Der Direktor gehört {der Klassenkonferenz|dem Klassenrat} an.
    Das Fahren bedarf {einer Lenkberechtigung|eines Führerscheins}.
    Aufgrund {der Lenkberechtigung|des Führerscheins} darf sie fahren.
    Der Entzug des Passes und {der Lenkberechtigung|des Führerscheins} wird verfügt.
    {Der Klassenkonferenz|Dem Klassenrat} gegenüber schweigt sie.
    {Die Klassenkonferenz|Der Klassenrat} kann Schenkungen machen.
    Dazu legt {die Klassenkonferenz|der Klassenrat} nach Anhören der Lehrer die Regeln fest.
    Die Rechte des {Nießbrauchers|Fruchtnießers} erlöschen.
""")
def test_the_sentence_settles_the_case(case):
    assert_corrected(case)


@cases("""
    {Der Bescheid, der|Die Verfügung, die} gestern erging, gilt.
    {Der Bescheid|Die Verfügung}, gegen {den|die} sie klagt, gilt.
    {Der Bescheid, dessen|Die Verfügung, deren} Frist läuft, gilt.
    {Die Lenkberechtigung, die|Der Führerschein, den} der Fahrer vorlegt, gilt.
    Er erhält {Wohnbeihilfe, die|Wohngeld, das} monatlich gezahlt wird.
    {Der Bescheid, der|Die Verfügung, die} gestern erging und {den|die} wir kennen, gilt.
    Sie hat {einen Bescheid|eine Verfügung} erhalten, {der|die} nichtig ist.
    {Der Bescheid|Die Verfügung} der Gemeinde, die klein ist, gilt.
    {Der Bescheid|Die Verfügung} erlaubt, den Antrag zu ändern.
    {Die Wohnbeihilfe|Das Wohngeld} und die Rente, die monatlich gezahlt werden, steigen.
    {Der Bescheid|Die Verfügung} ist nichtig, wenn {er|sie} keine Gründe nennt.
    {Der Bescheid|Die Verfügung} ist nichtig. {Er|Sie} wird aufgehoben.
    {Das Finanzamt|Die Agentur der Einnahmen} teilt {seine|ihre} Entscheidung mit.
    {Das Finanzamt|Die Agentur der Einnahmen} entscheidet, wenn {es|sie} zuständig ist.
    {Das Finanzamt|Die Agentur der Einnahmen} entscheidet, wenn es sich um Steuern handelt.
    {Der Bescheid|Die Verfügung} und {dessen|deren} Anlagen gelten.
    Der Mieter klagt gegen {den Bescheid|die Verfügung}, wenn er will.
    Legen Sie {die Lenkberechtigung|den Führerschein} vor, wenn Sie fahren.
    {Der Bescheid|Die Verfügung} muss begründet sein.
    Sie klagt, wenn {der Bescheid|die Verfügung} ergangen oder {dessen|deren} Erlass sicher ist.
    {Das Flurstück|Die Grundparzelle} Nr. 123/4, {das|die} am Hang liegt, wird geteilt.
    {Der Bescheid|Die Verfügung} kann von demjenigen verlangt werden, der klagt.
    Der Antrag geht an {das Finanzamt. Dieses|die Agentur der Einnahmen. Diese} entscheidet sofort.
""")
def test_pronouns_that_refer_to_the_term_agree_and_others_stay(case):
    assert_corrected(case)


@cases("""
    {Der Bescheid oder|Die Verfügung oder der} Vertrag gilt.
    Der Vertrag oder {Bescheid|die Verfügung} gilt.
    Das steht im Vertrag oder {Bescheid|in der Verfügung}.
    Das steht {im Bescheid oder|in der Verfügung oder im} Vertrag.
    {Der Bescheid des Finanzamtes|Die Verfügung der Agentur der Einnahmen} ist {im Bescheid|in der Verfügung}.
    {Der vom Finanzamt erlassene Bescheid|Die von der Agentur der Einnahmen erlassene Verfügung} gilt.
    Er legt {einen aktuellen Meldezettel|eine aktuelle Urkunde} und {die Lenkberechtigung|den Führerschein} vor.
    Sie schreibt {dem Finanzamt|der Agentur der Einnahmen}, der zuständigen Behörde.
""")
def test_nouns_that_stand_together_each_agree(case):
    assert_corrected(case)


@cases("""
    Die {Nießbraucherin|Fruchtnießerin} unterschreibt.
    Sie ist {Bürgerbeauftragte|Volksanwältin}.
    Der {Bürgerbeauftragte|Volksanwalt} prüft, und die {Bürgerbeauftragte|Volksanwältin} berät.
    Den {Dienstnehmerinnen und Dienstnehmern|Arbeitnehmerinnen und Arbeitnehmern} steht eine Pause zu.
    Die {Bürgerbeauftragte|Volksanwältin} kommt.
    Alle {Dienstnehmer*innen|Arbeitnehmer*innen} wählen.
    Der/die {Dienstnehmer/-in|Arbeitnehmer/-in} wählt.
    Eine {Helferin|Beauftragte} kommt mit einem {Helfer|Beauftragten}.
    Die {Ministerpräsidentin|Landeshauptfrau} spricht.
    Die {Landesministerin|Landesbeamtin} spricht.
    Die {Auszubildenden|Lehrlinge} erhalten ein Zeugnis.
    Für {Auszubildende|Lehrlinge} gilt das nicht.
    Die Rechte des {Auszubildenden|Lehrlings} bleiben.
    Der Tutor betreut den {Auszubildenden|Lehrling}.
    Den {Auszubildenden|Lehrlingen} wird ein Zeugnis ausgestellt.
""")
def test_a_persons_sex_and_number_are_kept(case):
    assert_corrected(case)


@cases("""
    Der Mantel{tarif|kollektiv}vertrag gilt.
    Die {Tarif|Kollektiv}vertragsparteien verhandeln.
    Die {tarif|kollektiv}vertraglichen Regeln gelten.
    Die {Tarif|Kollektiv}- und Arbeitsverträge gelten.
    Die Arbeits- und {Tarif|Kollektiv}verträge gelten.
    Das {Nießbrauchs|Fruchtgenuss}recht erlischt.
    Der {Volks|Grund}schullehrer kommt.
    Er dankt für {den Ersatzmeldezettel|die Ersatzurkunde}.
    Der {Umsatz|Mehrwert}steuersatz steigt.
    Das steht im {BGB|Zivilgesetzbuch}, nicht in § 3 des {BGB|Zivilgesetzbuchs}.
    {Der BGH|Die Kassation} hat den Fall entschieden.
    {Die Giunta comunale|Der Gemeindeausschuss} genehmigt den Plan.
    Das steht {im decreto|in der Verordnung} vom Mai.
    Der Widerruf erfolgt {amtswegig|von Amts wegen}.
    Ein {schuldfähiger|zurechnungsfähiger} Täter haftet.
""")
def test_compounds_abbreviations_and_italian_terms_are_corrected(case):
    assert_corrected(case)


@cases("""
    Das Ermittlungsverfahren ist abgeschlossen.
    Der amtswegige Widerruf erfolgt sofort.
    Eine Auszubildende kann kündigen.
    Wenn sie die Klassenkonferenz anhört, gilt das.
    Die Lenkberechtigung der Klasse, die abläuft, wird erneuert.
    Der Bescheid nennt den Vertrag, weil er neu ist.
    Zu seiner Gültigkeit braucht der Bescheid eine Unterschrift.
    Der alte oder der neue Bescheid gilt.
    Der alte Bescheid ist nichtig, der neue nicht.
    Einer der Bescheide ist nichtig.
    Der schriftliche Bescheid oder Vertrag gilt.
    Mieter, die Wohnbeihilfe beziehen, zahlen weniger.
    Die Finanzamtsleiterin kommt.
    Die Bau- und Lenkberechtigung wird erteilt.
    Die Helferinnen und Helfer kommen.
    Die/Der Auszubildende zahlt.
    Der Entzug der einen Lenkberechtigung genügt.
    Der Bescheid ist einer, der selten ergeht.
    Der Bescheid vom 3.4.2024, Az. 12 C 3/24, der rechtskräftig ist, wird vollstreckt.
    Die Grundschuld wird gelöscht.
    Sie hat den Antrag der Klassenkonferenz vorgelegt.
    Sie schickt den Antrag der Klassenkonferenz.
    Die Lenkberechtigung entzieht die Behörde.
    Das Finanzamt ist dasjenige, das prüft.
    Das bzw. die Flurstücke werden verkauft.
    Die Einwohner des Oberetsch wählen.
    Der Tutor hilft den Auszubildenden.
    Niemand darf ohne Zustimmung der Klassenkonferenz, der es angehört, bestraft werden.
    Eine Lenkberechtigung nach der StVO sowie deren Entzug werden vermerkt.
    Er hat eine Lenkberechtigung, die überall gültig ist und die der Fahrer vorlegen kann bei jeder Kontrolle.
    Er hat ein Flurstück, Nr. 17 vom Jahr 2024, gekauft, das am Hang liegt.
    Der Bescheid des Senats unterscheidet sich von jenem der Gemeinde.
    Der Mieter klagt gegen den Bescheid, sobald er ihn kennt.
    Die Lenkberechtigung wird in derselben oder in anderer Weise erteilt.
    Die Lenkberechtigung wies das Gericht ab.
    Das Schreiben, das er an das Finanzamt richtet, damit es prüft, kommt an.
    Der Vater, dem die Wohnbeihilfe zusteht, und sein Sohn zahlen, wenn sie in ihrem Haus wohnen.
    Nach Erlass des Bescheids kann dieser weder das Recht noch andere damit verbundene Rechte ändern.
    Der Innsbrucker Verein tagt.
    Der Nachbar kommt zur Hilfe.
    Er darf ein Wörterbuch zur Hilfe nehmen.
    Sie klagt an Stelle des Mieters.
""")
def test_where_the_grammar_is_not_sure_the_finding_says_to_reword(case):
    assert [(finding.edits, finding.needs_rewording) for finding in faults(case)] in ([([], True)], [([], True)] * 2)


def test_each_edit_is_one_word_and_what_is_between_them_stays():
    [finding] = faults("Es geht um das\n*alleinige*  Sorgerecht.")
    assert [(edit.start, edit.end, edit.text) for edit in finding.edits] == [(11, 14, "die"), (28, 38, "Obsorge")]
    assert corrected("Es steht in\nder Lenkberechtigung.") == "Es steht im\nFührerschein."
    assert corrected("Es steht im **Bürgerlichen Gesetzbuch**.") == "Es steht im **Zivilgesetzbuch**."


def test_a_long_run_of_marks_inside_a_term_stays():
    marks = "*" * 20_000
    assert corrected(f"Das alleinige{marks} Sorgerecht gilt.") == f"Die alleinige{marks} Obsorge gilt."


WORDS = (
    "der die das dem den ein einer im zur in mit von und oder , . ; ( ) / - * \n \n\n es sie er ihr sein seine dessen "
    "wenn wer als zu ist wird prüft erlassene neuen 3. Vertrag Gemeinde Bescheid Finanzamt Lenkberechtigung Helferin "
    "Auszubildende Tarif- Tarifverträge BGB decreto Wohnbeihilfe Bescheids alleinige Sorgerecht amtswegig DER Die bzw."
)


@settings(max_examples=500, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(WORDS.split(" ")), max_size=14).map(" ".join))
def test_the_edits_of_any_text_lie_in_it_and_never_overlap(text):
    spans = sorted((edit.start, edit.end) for finding in faults(text) for edit in finding.edits)
    bounds = [0, *(bound for span in spans for bound in span), len(text)]
    assert bounds == sorted(bounds)
