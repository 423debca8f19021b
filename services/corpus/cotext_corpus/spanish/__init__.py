"""Spanish words: their spelling, forms, gender and language."""
