from itertools import islice

from simplemma.strategies import LOW_MEMORY_DICTIONARY_FACTORY

from cotext.language import lexicon


def test_the_filter_for_unknown_words_changes_no_answer(monkeypatch):
    monkeypatch.setattr(lexicon, "_FILTERS", {})
    lexicon.filter_unknown_words("it")
    dictionary = LOW_MEMORY_DICTIONARY_FACTORY.get_dictionary("it")
    words = [spelling for word in islice(dictionary, 0, None, 200) for spelling in (word, word[1:], word.title())]
    assert [lexicon.lemma(word, "it") for word in words] == [dictionary.get(word) for word in words]
