import pytest

from cotext_corpus.tagging.tagger import FittedTagger


@pytest.fixture(scope="session")
def tagger():
    return FittedTagger.load()
