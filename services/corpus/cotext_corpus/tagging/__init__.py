"""Parts of speech, from the fitted tagger or from a spaCy pipeline."""
