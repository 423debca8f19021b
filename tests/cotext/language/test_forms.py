import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cotext.language.english import plurals
from cotext.language.forms import is_form_of
from cotext.language.lexicon import lemma, lemmatize, zipf


def split(pairs):
    return [pair.split(":") for pair in pairs.split()]


@pytest.mark.parametrize(
    ("language", "pairs"),
    [
        ("en", "field:Fields child:children mouse:mice go:went run:running city:cities knife:knives win:won"),
        ("en", "leaf:leaves leave:leaves saw:saw see:saw build:building feel:felt grind:ground axis:axes"),
        ("en", "leave:left life:lives mean:means begin:beginning sing:singing prefer:preferred panic:panicked"),
        ("en", "color:colours centre:centers fix:fixed develop:developed travel:travelling blorf:blorfing"),
        ("en", "earning:earnings american:Americans"),
        ("it", "uomo:uomini amica:amiche aria:arie andare:andò detestare:detestarti concentrare:concentrandoti"),
        ("it", "porta:porte portare:porta concentrare:concentrati vedere:vista correre:corsa nutrirsi:nutrendosi"),
        ("it", "conto:conti stato:stati stare:stata principio:principi sala:sale salire:sale usufrutto:usufrutti"),
        ("it", "fare:farlo dire:detto porre:posta leggere:letti cercare:cercherò mangiare:mangiamolo tema:temi"),
        ("de", "Anlage:Anlagen Frage:Fragen Stelle:Stellen Steuer:STEUERN Schloss:Schlosses Recht:Rechten"),
        ("de", "Datum:Daten Schuld:Schulden Straße:Straßen Mantelvertrag:Mantelverträgen anlage:Anlagen"),
        ("de", "Frage:frage Land:ländern Beamter:Beamten gehen:ging fragen:Fragen GEHEN:ging"),
        ("es", "contar:cuenta cuenta:cuentas venir:vino niña:niñas pelar:pelarla ir:fue ser:fue lápiz:lápices"),
        ("ru", "клетка:Клетками ёж:ежи"),
        ("fr", "cheval:chevaux"),
        ("sw", "benki:Benki"),
    ],
)
def test_a_word_s_forms_are_known_even_where_they_are_spelt_like_other_words(language, pairs):
    assert [(word, form) for word, form in split(pairs) if not is_form_of(form, word, language)] == []


@pytest.mark.parametrize(
    ("language", "pairs"),
    [
        ("en", "car:caring car:carpet see:seed be:bed art:start hop:hoping field:fielder the:thing"),
        ("en", "ear:earring cafe:caves safe:saves new:news her:herring morn:morning she:shed unit:united"),
        ("en", "breath:breathing sing:singed it:its for:four"),
        ("it", "casa:caso arte:parte porta:portale dare:dalla pena:penna baco:baci firma:firmi arca:arce"),
        ("it", "volere:volo dovere:dove capire:capo venire:vena legare:legale pagare:pagine altare:alto"),
        ("it", "essere:essa dio:di mio:mi"),
        ("de", "Frage:fragen Schloss:schlossen Rat:Rate Rat:Raten Kost:Kosten Masse:Maße Leben:lebt Anlage:anlagen"),
        ("es", "salir:sala salir:salas puerto:puertas caso:casa"),
        ("ru", "клетка:клетчатка"),
    ],
)
def test_a_word_that_only_looks_alike_is_no_form(language, pairs):
    assert [(word, form) for word, form in split(pairs) if is_form_of(form, word, language)] == []


def test_an_english_plural_needs_no_dictionary():
    expected = {"policy": "policies", "day": "days", "tax": "taxes", "crisis": "crises", "obamacare": "obamacares"}
    assert {noun: plurals(noun) for noun in expected} == {noun: [plural] for noun, plural in expected.items()}


@pytest.mark.parametrize("name", ["de_xlwsd", "it_xlwsd", "en_semeval2013.dev", "ru_bts_rnc.dev"])
def test_nearly_all_annotated_targets_are_forms_of_their_word(data, name):
    words = map(json.loads, (data / "wsi" / f"{name}.jsonl").read_text().splitlines())
    found = [
        is_form_of(use["text"][use["start"] : use["end"]], word["word"].partition(".")[0], word["language"])
        for word in words
        for use in word["instances"]
    ]
    assert sum(found) >= 0.98 * len(found)


def test_a_language_without_a_dictionary_knows_no_word():
    assert (lemma("haus", "xx"), lemmatize("Haus", "xx"), zipf("haus", "xx")) == (None, "haus", 0)


def test_a_sharp_s_does_not_make_a_common_word_rare():
    assert zipf("große", "de") > 5


@settings(derandomize=True, deadline=None)
@given(st.text(max_size=6) | st.text("aeirsßä-", max_size=6), st.sampled_from(["en", "de", "it", "es", "sw"]))
def test_any_word_is_a_form_of_itself_and_none_of_a_much_longer_one(word, language):
    assert is_form_of(word, word, language)
    assert not is_form_of(word, "x" * 200, language)
