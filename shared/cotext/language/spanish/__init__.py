"""The forms of Spanish words, and the pairs of words for men and women."""
