"""A shallow parse of the sentence around a term, by rules: from `words` up through `noun_phrases` to `cases`."""
