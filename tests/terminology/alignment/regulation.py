"""A model-written regulation, sentence by sentence."""

_LINES = """
Il comune mette a disposizione degli anziani ventiquattro orti lungo il fiume. || Die Gemeinde stellt den Senioren 24 Gärten am Fluss zur Verfügung.
Può fare domanda chi risiede nel paese da almeno cinque anni. || Ansuchen kann, wer seit mindestens fünf Jahren im Dorf wohnt.
La graduatoria tiene conto dell'età e del reddito del richiedente. || Die Rangordnung berücksichtigt das Alter und das Einkommen des Antragstellers.
L'acqua per l'irrigazione è fornita gratuitamente da aprile a ottobre. || Das Wasser für die Bewässerung wird von April bis Oktober kostenlos geliefert.
È vietato usare pesticidi e concimi chimici. || Es ist verboten, Pestizide und chemische Dünger zu verwenden.
I prodotti sono destinati al consumo della famiglia e non possono essere venduti. || Die Erzeugnisse sind für den Verbrauch der Familie bestimmt und dürfen nicht verkauft werden.
Gli attrezzi vanno riposti ogni sera nel deposito vicino all'ingresso. || Die Werkzeuge sind jeden Abend im Lager neben dem Eingang zu verstauen.
I cani e gli altri animali devono restare fuori dal recinto. || Hunde und andere Tiere müssen außerhalb des Zaunes bleiben.
Chi abbandona il terreno per una stagione intera perde ogni diritto. || Wer das Grundstück eine ganze Saison lang vernachlässigt, verliert jedes Recht.
L'amministrazione non risponde di furti né di danni causati dal maltempo. || Die Verwaltung haftet weder für Diebstähle noch für Schäden durch Unwetter.
Le controversie tra vicini sono decise da un comitato di tre persone. || Streitigkeiten zwischen Nachbarn entscheidet ein Ausschuss aus drei Personen.
Il regolamento entra in vigore dieci giorni dopo la pubblicazione. || Die Verordnung tritt zehn Tage nach der Veröffentlichung in Kraft.
"""  # noqa: E501

ROWS = [tuple(line.split(" || ")) for line in _LINES.strip().splitlines()]
ITALIAN, GERMAN = map(list, zip(*ROWS, strict=True))
