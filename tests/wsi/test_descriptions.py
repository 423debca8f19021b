from cotext.api.wsi import Instance
from cotext_wsi.senses.descriptions import neighbours_of
from cotext_wsi.uses.targets import Headword


def test_markup_gives_no_keywords():
    headword = Headword("Gericht", "de")
    use = headword.use_in(Instance(1, '<sup>2</sup> Das Gericht prüft die <span class="norm">Klage</span>.'))
    assert [each.written for each in neighbours_of(use, headword).values()] == ["prüft", "Klage"]
