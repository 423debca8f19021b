from cotext.language.forms import is_form_of
from cotext.language.lexicon import lemmatize as lemma_of

__all__ = ["is_form_of", "lemma_of"]
