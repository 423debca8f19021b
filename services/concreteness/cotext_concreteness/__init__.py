"""How concrete a word is in its sentence."""
