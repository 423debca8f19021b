"""German nouns and noun phrases: their declension, and the forms that they take."""
