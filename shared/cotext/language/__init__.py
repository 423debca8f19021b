"""What all services know of languages: tags, detection, sentences, lemmas and inflection."""
