import pytest

from cotext_concreteness.words.lexicality import is_lexical


@pytest.mark.parametrize(
    ("language", "entries"),
    [
        pytest.param("en", "quaff,gawk,tarn,axolotl,mirth,puny", id="rare"),
        pytest.param("en", "mice,went,oxen,travelled,Doghouses", id="inflected"),
        pytest.param("en", "venomousness,knifelike,nonrenewal,bookstand,driveshaft", id="derived"),
        pytest.param("en", "x-ray,o'clock,isn't,ice cream,T-shirt,the", id="phrases"),
        pytest.param("it", "città,crisi,autobus,scorbuto,uova,lavastoviglie", id="Italian"),
        pytest.param("it", "mangiarlo,dammelo,sedersi,bellissima,l'acqua,ferro da stiro", id="Italian forms"),
    ],
)
def test_real_words_are_known(language, entries):
    assert [entry for entry in entries.split(",") if not is_lexical(entry, language)] == []


@pytest.mark.parametrize(
    ("language", "entries"),
    [
        pytest.param("en", "flirp,blick,wug,blicket,plone,mave,red flirp", id="pseudo-words"),
        pytest.param("en", "recieve,teh,definately,happyness,occured,untill,basicly,tommorow", id="misspelled"),
        pytest.param("en", "42,b4,###,ap*le,tavolo,casa", id="others"),
        pytest.param("it", "tavelo,gatlo,perche,citta,areoporto,ingegniere,table", id="Italian"),
    ],
)
def test_non_words_are_not(language, entries):
    assert [entry for entry in entries.split(",") if is_lexical(entry, language)] == []


def test_without_a_dictionary_nothing_is_claimed():
    assert is_lexical("tisch", "xh") is None
