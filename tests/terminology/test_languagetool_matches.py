import json

from cotext_terminology.checking.checker import check_by_words
from cotext_terminology.checking.segments import SegmentCheck
from cotext_terminology.evaluation.systems import index_of
from cotext_terminology.languagetool.matches import matches_of
from cotext_terminology.languagetool.query import query_of
from cotext_terminology.matching.index import Matcher
from cotext_terminology.termbase import Concept, System, Term


def concept(wrong, *right):
    return Concept(wrong, (Term(wrong, "de", (System.DE,)), *(Term(text, "de", (System.ST,)) for text in right)))


INDEX = index_of(
    [
        concept("Finanzamt", "Steueramt", "Agentur", "Einnahmen"),
        concept("Ermittlungsverfahren", "Vorerhebungen"),
        concept("Kanton"),
    ]
)


def match_in(*parts):
    annotation = [{"markup" if part.startswith("<") else "text": part} for part in parts]
    query = query_of({"data": json.dumps({"annotation": annotation})})
    [match] = matches_of(query, check_by_words(Matcher(INDEX), SegmentCheck(query.text.plain)), INDEX.concepts)
    return match


def corrections(*parts):
    text, match = "".join(parts), match_in(*parts)
    before, after = text[: match["offset"]], text[match["offset"] + match["length"] :]
    return [before + replacement["value"] + after for replacement in match["replacements"]]


def test_each_replacement_that_is_offered_leaves_the_sentence_grammatical():
    assert corrections("Er ist beim Finanzamt, das prüft.") == [
        "Er ist beim Steueramt, das prüft.",
        "Er ist bei der Agentur, die prüft.",
    ]


def test_markup_between_the_edited_words_stays():
    assert corrections("Er ist beim ", "<b>", "Finanzamt", "</b>", ".") == [
        "Er ist beim <b>Steueramt</b>.",
        "Er ist bei der <b>Agentur</b>.",
    ]


def test_nothing_is_offered_that_would_remove_markup():
    assert corrections("Er ist beim ", "<b>", "Finanz", "</b>", "amt.") == []


def test_a_sentence_that_needs_rewording_gets_a_match_on_the_term_and_no_replacement():
    match = match_in("Das Ermittlungsverfahren läuft.")
    assert (match["offset"], match["length"], match["replacements"]) == (4, 20, [])
    assert "Vorerhebungen" in match["message"]


def test_a_warning_is_a_hint_and_an_error_is_not():
    assert match_in("Der Kanton prüft.")["type"] == {"typeName": "Hint"}
    assert match_in("Das Finanzamt prüft.")["type"] == {"typeName": "Other"}
