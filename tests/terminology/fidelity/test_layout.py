import re

import pytest

LINES = [
    ("Art. 7", "Art. 7"),
    ("Iscrizione", "Einschreibung"),
    ("1. Per l'iscrizione i genitori presentano:", "1. Für die Einschreibung legen die Eltern Folgendes vor:"),
    ("a) il certificato di nascita;", "a) die Geburtsurkunde,"),
    ("b) una fotografia;", "b) ein Foto,"),
    ("c) la tessera sanitaria;", "c) die Gesundheitskarte,"),
    ("d) la ricevuta del pagamento.", "d) die Bestätigung der Zahlung."),
    ("2. La scuola conferma il posto entro 20 giorni.", "2. Die Schule bestätigt den Platz innerhalb von 20 Tagen."),
    ("Art. 8", "Art. 8"),
    ("Mensa", "Schulausspeisung"),
    ("1. I bambini mangiano a scuola e pagano il pasto.", "1. Die Kinder essen in der Schule. Sie zahlen das Essen."),
]
SOURCE, TEXT = ("\n".join(side) for side in zip(*LINES, strict=True))


def without(document, line):
    return document.replace(f"{line}\n", "", 1)


@pytest.mark.parametrize("at", [1, 3, 4, 5, 9])
async def test_a_dropped_or_added_heading_or_list_item_is_reported(outline, at):
    italian, german = LINES[at]
    assert await outline(SOURCE, without(TEXT, german)) == [("untranslated", "error", italian, None)]
    assert await outline(without(SOURCE, italian), TEXT) == [("added", "warning", None, german)]


async def test_a_list_or_a_heading_may_be_set_in_one_line(outline):
    assert await outline(SOURCE, re.sub(r"\n(?=[a-d]\))", " ", TEXT)) == []
    assert await outline(SOURCE, re.sub(r"(?<=Art\. \d)\n", " – ", TEXT)) == []


async def test_numbering_that_only_one_side_has_is_no_fault(outline):
    marks = re.compile(r"^(?:\d\.|[a-d]\)) ", re.MULTILINE)
    assert await outline(SOURCE, marks.sub("", TEXT)) == []
    assert await outline(marks.sub("", SOURCE), TEXT) == []


async def test_a_changed_paragraph_number_is_an_error(outline):
    assert await outline(SOURCE, TEXT.replace("2. Die", "3. Die")) == [("number", "error", "2", "3")]


async def test_a_sentence_that_moved_far_is_one_warning_and_is_still_compared(outline):
    rest = [
        (
            f"Il progetto n. {n} riceve {n}00 euro dal comune.",
            f"Das Projekt Nr. {n} erhält {n}00 Euro von der Gemeinde.",
        )
        for n in range(11, 23)
    ]
    italian = "La scuola informa i genitori dei bambini con una lettera entro 20 giorni."
    german = "Die Schule informiert die Eltern der Kinder innerhalb von 20 Tagen mit einem Brief."
    source, text = (" ".join(side) for side in zip(*rest, strict=True))
    assert await outline(f"{italian} {source}", f"{text} {german}") == [("added", "warning", italian, german)]
    changed = await outline(f"{italian} {source}", f"{text} {german.replace('20', '40')}")
    assert "error" in [severity for _, severity, *_ in changed]


async def test_a_dropped_article_is_one_error(outline):
    article = "Art. 7-bis\nRette\n1. La retta si paga ogni mese.\n2. Il comune fissa gli importi."
    assert await outline(SOURCE.replace("Art. 8", f"{article}\nArt. 8"), TEXT) == [
        ("untranslated", "error", article, None)
    ]


async def test_a_title_under_an_article_number_is_a_line_of_its_own(outline):
    source = f"Art. 5\nPresentazione della domanda\n\n{LINES[7][0]}"
    assert await outline(source, f"Art. 5\n\n{LINES[7][1]}") == [
        ("untranslated", "error", "Presentazione della domanda", None)
    ]
