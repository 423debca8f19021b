"""From a word in its sentence to its score."""
